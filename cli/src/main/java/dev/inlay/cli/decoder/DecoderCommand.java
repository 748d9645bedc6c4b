package dev.inlay.cli.decoder;

import picocli.CommandLine.Command;

@Command(
    name = "decoder",
    description = "Extracts and checks WebAssembly decoders.",
    subcommands = {ExtractCommand.class, CheckCommand.class})
public final class DecoderCommand {}
