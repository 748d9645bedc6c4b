package dev.inlay.cli;

import dev.inlay.pages.chunk.FileDecoders;
import dev.inlay.parquet.InlayVersion;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/**
 * The entry point: parses the arguments, runs one subcommand and turns failures into exit codes.
 */
@Command(
    name = "inlay",
    description = "Reads and writes Parquet files that carry their own decoders.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    scope = ScopeType.INHERIT)
public final class Main {
  private Main() {}

  /** Classes are named, not referenced, so that a run loads only the subcommand that it needs. */
  private static Map<String, String> subcommands() {
    Map<String, String> classes = new LinkedHashMap<>();
    classes.put("convert", "dev.inlay.cli.convert.ConvertCommand");
    classes.put("wrap", "dev.inlay.cli.convert.WrapCommand");
    classes.put("unwrap", "dev.inlay.cli.convert.UnwrapCommand");
    classes.put("cat", "dev.inlay.cli.read.CatCommand");
    classes.put("scan", "dev.inlay.cli.read.ScanCommand");
    classes.put("inspect", "dev.inlay.cli.inspect.InspectCommand");
    classes.put("verify", "dev.inlay.cli.read.VerifyCommand");
    classes.put("query", "dev.inlay.cli.query.QueryCommand");
    classes.put("federate", "dev.inlay.cli.federate.FederateCommand");
    classes.put("advise", "dev.inlay.cli.advise.AdviseCommand");
    classes.put("decoder", "dev.inlay.cli.decoder.DecoderCommand");
    classes.put("completion", "dev.inlay.cli.CompletionCommand");
    return classes;
  }

  public static void main(String[] arguments) {
    WarningLog.install();
    // Or picocli searches every jar for Groovy, and loads types that no option has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    if (arguments.length > 1
        && Set.of("cat", "scan", "verify", "query", "federate").contains(arguments[0])) {
      var loader = new Thread(Main::preloadDecoder, "inlay-preload");
      loader.setDaemon(true);
      loader.start();
    }
    System.exit(run(Streams.system(), arguments));
  }

  /** Runs while the arguments and the file's footer are parsed. */
  private static void preloadDecoder() {
    try {
      FileDecoders.preload();
    } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
      // The read meets the same fault, and reports it with its file.
    }
  }

  /** Runs the command and returns its exit code. */
  public static int run(Streams streams, String... arguments) {
    return run(streams, command -> {}, arguments);
  }

  /** The subcommand that the arguments name, with its options set. */
  public static Object parse(String... arguments) {
    return innermost(parser(arguments).parseArgs(arguments)).commandSpec().userObject();
  }

  /** Like {@link #run(Streams, String...)}, with a last word on the subcommand before it runs. */
  public static int run(Streams streams, Consumer<Subcommand> preparation, String... arguments) {
    WarningLog.sendTo(streams);
    try {
      ParseResult parsed = parser(arguments).setOut(streams.text()).parseArgs(arguments);
      int exitCode = execute(parsed, preparation, streams);
      streams.flush();
      return exitCode;
    } catch (Exception | VirtualMachineError | LinkageError failure) {
      return Failures.report(failure, streams);
    }
  }

  private static CommandLine parser(String[] arguments) {
    Map<String, String> classes = subcommands();
    if (arguments.length > 0
        && classes.containsKey(arguments[0])
        && !arguments[0].equals("completion")) {
      classes.keySet().retainAll(Set.of(arguments[0]));
    }
    CommandLine parser = new CommandLine(new Main());
    for (Map.Entry<String, String> subcommand : classes.entrySet()) {
      parser.addSubcommand(
          subcommand.getKey(), Class.forName(Main.class.getModule(), subcommand.getValue()));
    }
    return parser.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static int execute(ParseResult parsed, Consumer<Subcommand> preparation, Streams streams)
      throws Exception {
    if (CommandLine.printHelpIfRequested(parsed)) {
      return Subcommand.SUCCESS;
    }
    ParseResult last = innermost(parsed);
    CommandLine chosen = last.commandSpec().commandLine();
    if (last.commandSpec().userObject() instanceof Subcommand subcommand) {
      preparation.accept(subcommand);
      return subcommand.run(streams);
    }
    throw new ParameterException(
        chosen, "name a command: " + String.join(", ", chosen.getSubcommands().keySet()));
  }

  private static ParseResult innermost(ParseResult parsed) {
    return parsed.hasSubcommand() ? innermost(parsed.subcommand()) : parsed;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"inlay " + InlayVersion.CURRENT};
    }
  }
}
