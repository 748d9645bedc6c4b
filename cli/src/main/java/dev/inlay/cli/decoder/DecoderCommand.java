package dev.inlay.cli.decoder;

import picocli.CommandLine.Command;

@Command(
    name = "decoder",
    description = "Extracts, checks and prepares WebAssembly decoders.",
    subcommands = {ExtractCommand.class, CheckCommand.class, PrepareCommand.class})
public final class DecoderCommand {}
