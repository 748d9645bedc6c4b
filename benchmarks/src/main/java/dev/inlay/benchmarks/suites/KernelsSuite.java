package dev.inlay.benchmarks.suites;

import dev.inlay.benchmarks.Bench;
import dev.inlay.benchmarks.Suite;
import dev.inlay.benchmarks.harness.Fork;
import dev.inlay.benchmarks.harness.Settings;
import dev.inlay.benchmarks.kernels.Kernel;
import dev.inlay.benchmarks.kernels.KernelBenchmark;
import dev.inlay.benchmarks.kernels.NativeDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Each encoding's decoder under JMH, beside the same C compiled natively. A second run with C2's
 * vectorizer off shows what that gives. The contenders are the encodings.
 */
public final class KernelsSuite implements Suite {
  @Override
  public void run(Bench bench) throws Exception {
    Settings settings = bench.settings();
    Path library = compileNatively(bench);
    List<Kernel> kernels =
        Stream.of(Kernel.values()).filter(each -> settings.includes(each.encodingName())).toList();
    if (settings.rounds() == 0 || kernels.isEmpty()) {
      return;
    }
    String withLibrary = "-D" + NativeDecoder.LIBRARY + "=" + library;
    Map<String, Double> nanos = measure(settings, kernels, "", withLibrary);
    Map<String, Double> scalar =
        measure(settings, kernels, ".sandbox", withLibrary, "-XX:-UseSuperWord");

    List<List<?>> rows = new ArrayList<>();
    for (Kernel kernel : kernels) {
      double sandbox = nanos.getOrDefault(kernel.name() + "sandbox", Double.NaN);
      double unvectorized = scalar.getOrDefault(kernel.name() + "sandbox", Double.NaN);
      double nativeCode = nanos.getOrDefault(kernel.name() + "nativeCode", Double.NaN);
      rows.add(
          List.of(kernel.encodingName(), sandbox, unvectorized, nativeCode, sandbox / nativeCode));
    }
    List<String> header =
        List.of(
            "Encoding", "Sandbox", "With the vectorizer off", "Native", "Sandbox against native");
    bench.report().table("Kernels, nanoseconds per value", header, rows);
  }

  /** Nanoseconds by the kernel's name and the method's. */
  private static Map<String, Double> measure(
      Settings settings, List<Kernel> kernels, String methods, String... flags)
      throws RunnerException {
    Options options =
        new OptionsBuilder()
            .include(KernelBenchmark.class.getName() + methods)
            .param("kernel", kernels.stream().map(Kernel::name).toArray(String[]::new))
            .forks(1)
            .jvmArgsAppend(flags)
            .warmupIterations(2)
            .warmupTime(seconds(settings.warmUpSeconds()))
            .measurementIterations(settings.rounds())
            .measurementTime(seconds(settings.sampleSeconds()))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    Map<String, Double> nanos = new HashMap<>();
    for (RunResult result : new Runner(options).run()) {
      String key = result.getParams().getParam("kernel") + result.getPrimaryResult().getLabel();
      nanos.put(key, result.getPrimaryResult().getScore());
    }
    return nanos;
  }

  private static Path compileNatively(Bench bench) throws Exception {
    Path decoder = bench.root().resolve("wasm-pages/src/main/c");
    Path library = bench.data().scratch(System.mapLibraryName("decoder"));
    List<String> command = new ArrayList<>();
    command.add(System.getenv().getOrDefault("CC", "clang-19"));
    command.addAll(List.of("-O3", "-ffp-contract=off", "-fno-strict-aliasing", "-fwrapv"));
    command.addAll(List.of("-fvisibility=hidden", "-shared", "-fPIC", "-o", library.toString()));
    command.add("-I" + decoder.resolve("include"));
    try (Stream<Path> headers = Files.walk(Path.of(System.getProperty("java.home"), "include"));
        Stream<Path> sources = Files.list(decoder)) {
      headers.filter(Files::isDirectory).forEach(folder -> command.add("-I" + folder));
      sources.map(Path::toString).filter(name -> name.endsWith(".c")).forEach(command::add);
    }
    command.add(bench.root().resolve("benchmarks/src/main/c/native_decoder.c").toString());
    Fork.output(command);
    return library;
  }

  private static TimeValue seconds(double seconds) {
    return TimeValue.milliseconds(Math.round(seconds * 1e3));
  }
}
