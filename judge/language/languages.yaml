# The built-in languages. docs/languages.md describes the keys, and how to override them.

c:
  title: C
  extensions: .c
  headers: .h
  fallback: cpp
  compiler: gcc clang
  look_alikes: clang
  package: gcc
  standard: gnu17
  other_standards: gnu2x
  flags: -O2 -Wall -pipe
  # GCC 14 and Clang 16 refuse old C at which earlier versions only warn.
  lenient_flags: >
    -fpermissive -Wno-error=implicit-function-declaration -Wno-error=implicit-int
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type
  release_flags: -static
  static_libraries: libc.a
  # These load shared code or look at it. Before glibc 2.34, static threads may crash too.
  dynamic_names: >
    dlopen dlmopen dlsym dlvsym dladdr* dlinfo dl_iterate_phdr backtrace* iconv_open setlocale
    newlocale _ZNSt6localeC?EPKc pthread_* thrd_* _ZNSt6thread*
  quick_linker: gold
  # The plugin looks into every member of a library. And gold lists each folder that it is to search,
  # though its own ones only repeat the compiler's.
  quick_linker_flags: -fno-use-linker-plugin -Wl,-nostdlib
  sanitize_flags: -O0 -g -w -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS
  exceptions: false
  buffers_output: true
  debug_flags: -O0 -g3
  unit_test_libraries: -lcheck_pic -lsubunit -lrt
  # Without this, global arrays past 2 GiB fail to link, when they should pass the memory limit.
  machine_flags:
    x86_64: -mcmodel=medium
  # A char is signed on x86, where most programs are written, and unsigned on ARM.
  compile: >
    {compiler} -std={standard} -DONLINE_JUDGE -fsigned-char {flags} {prepared} -o {output}/program
    {sources} {runtime} -lm -pthread
  prelink: >
    {compiler} -r -static -nostdlib -o {output}/prelinked.o {sources} -u __libc_start_main
    -u printf -u puts -u putchar -u __isoc99_scanf -u fgets -u getchar -u strtol
    -Wl,--start-group -lgcc -lgcc_eh -lc -Wl,--end-group
  # The start-up file defines this, and so the library's own must stay out.
  prelink_source: "__attribute__((weak)) void _dl_relocate_static_pie(void) {}"
  run: "{output}/program"
  depends: /usr/include /usr/local/include /usr/lib/gcc/*/*
  include_folders: /usr/local/include
  # GCC's way to list the headers of several sources in one file, and Clang's.
  compile_environment: >
    SUNPRO_DEPENDENCIES={output}/../headers.d
    CC_PRINT_HEADERS=1 CC_PRINT_HEADERS_FILE={output}/../headers.d
  search: &preprocess >
    {compiler} -std={standard} -DONLINE_JUDGE -fsigned-char {flags} -w -M -MG {sources}
  search_extensions: .c .inc .def .tcc .ixx
  search_when: ['"(\./)?{name}', '"\.\./', __has_include]
  clock: preload
  out_of_memory: ["judge: memory was refused", "an instance of 'std::bad_alloc'"]
  stack_overflow: ["judge: the stack ran out"]
  trivial: "int main(void) { return 0; }"

cpp:
  like: c
  title: C++
  aliases: c++ cxx
  extensions: .cpp .cc .cxx .c++ .C
  headers: .h .hpp .hh .hxx .h++ .H .inl .ipp .tpp
  compiler: g++ clang++
  package: g++
  standard: gnu++20
  other_standards: gnu++2b gnu++17
  static_libraries: libc.a libstdc++.a
  search: *preprocess
  # GCC takes a precompiled header from the include path only where it means the same as the text:
  # not after a pragma, another header or a macro that the library looks at.
  prepare: >
    {compiler} -std={standard} -DONLINE_JUDGE -fsigned-char {flags} -pthread -x c++-header
    -c {sources} -o {output}/bits/stdc++.h.gch
  prepare_source: "#include <bits/stdc++.h>"
  prepare_when: bits/stdc++.h
  prepared_file: bits/stdc++.h.gch
  prepared_flags: -I{output}

java:
  title: Java
  extensions: .java
  compiler: javac
  runner: java
  package: default-jdk-headless
  version: -version
  # javac would start with a heap of 8 MiB, and collect it ten times for the smallest program.
  compile: >
    {compiler} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
    -J-XX:-UseContainerSupport -J-Xms32m -J-XX:NewSize=24m -J-Xmx{heap_mib}m -J-Xss64m
    -encoding UTF-8 -proc:none {prepared} {flags} -d {output} {sources}
  # An archive of the classes that javac loads for a usual program. The program itself gets none
  # beyond the JDK's own, or its time and memory would depend on the state of the cache.
  prepare: >
    {compiler} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
    -J-XX:-UseContainerSupport -J-Xmx{heap_mib}m -encoding UTF-8 -proc:none {flags}
    -J-XX:ArchiveClassesAtExit={output}/javac.jsa -d {scratch} {sources}
  prepare_source: |
    import java.io.*;
    import java.util.*;
    class Sample implements Comparable<Sample> {
        enum Kind { ODD, EVEN }
        static final int[][] STEPS = {{0, 1}, {1, 0}};
        long weight;
        @Override public int compareTo(Sample other) { return Long.compare(weight, other.weight); }
        static <T> T first(List<? extends T> items) { return items.isEmpty() ? null : items.get(0); }
        public static void main(String[] args) throws IOException {
            Map<String, List<Integer>> groups = new TreeMap<>();
            try (Scanner in = new Scanner(new BufferedInputStream(System.in))) {
                for (int i = 0; in.hasNext() && i < STEPS.length * 1.5; i++)
                    groups.computeIfAbsent(in.next(), key -> new ArrayList<>()).add(i);
            } catch (RuntimeException failure) {
                switch (Kind.valueOf(args[0])) { case ODD: break; default: throw failure; }
            }
            for (List<Integer> group : groups.values()) {
                group.sort(new Comparator<Integer>() {
                    public int compare(Integer a, Integer b) { return (int) (b - a); }
                });
                System.out.println(first(group) + " " + group.stream().mapToInt(Math::abs).sum());
            }
        }
    }
  prepared_file: javac.jsa
  prepared_flags: -J-XX:SharedArchiveFile={output}/javac.jsa -J-Xshare:auto -J-Xlog:disable
  # The young generation takes what the heap has beyond the limit, so one array can fill the limit.
  # With reserved pages, a stack overflow takes several times the stack in memory to report.
  # To move the JDK's archive of classes to a random address would take a sixth of a start.
  run: >
    {runner} -XX:+UseSerialGC -Xms{heap_mib}m -Xmx{heap_mib}m -Xmn32m -Xss64m -XX:-UsePerfData
    -XX:StackReservedPages=0 -XX:-UseContainerSupport -XX:+ExitOnOutOfMemoryError
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0
    -Djava.io.tmpdir={scratch} -cp {output} {entry}
  # Java 17 maps its ready-made heap only under G1. With less heap and stack than a plain start has,
  # what passes here would pass there.
  quick_run: >
    {runner} -XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:G1ConcRefinementThreads=0 -Xms16m -Xmx128m
    -Xss16m -XX:TieredStopAtLevel=1 -XX:+DisableAttachMechanism -XX:-UsePerfData
    -XX:StackReservedPages=0 -XX:-UseContainerSupport -XX:+ExitOnOutOfMemoryError
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0
    -Djava.io.tmpdir={scratch} -cp {output} {entry}
  # An enum or a plain object gets another hash there, and so another place in a hashed collection.
  plain_start_when: Hash hash Collector
  # The folders above serve a source that is in a package, so only packages are taken from them.
  search:
    - /bin/sh
    - -c
    - |
      "$0" -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
          -J-XX:-UseContainerSupport -J-Xmx{heap_mib}m -J-Xss64m -encoding UTF-8 -proc:none \
          -verbose -Xprefer:source -XDshould-stop.ifError=FLOW -implicit:none \
          -sourcepath .:..:../..:../../..:../../../.. "$@" 2>&1 |
          sed -nE 's,^\[loading ((\./|(\.\./)+[^./]+/).*\.java)\]$,\1,p'
    - "{compiler}"
    - "{flags}"
    - -d
    - "{scratch}"
    - "{sources}"
  search_when:
    - '\b{stem}(\s*[<(]|\.|(\[\])*\s+\w)'
    - '\b(new|extends|implements)\s+{stem}\b'
  modules: "{prefix}/lib/modules"
  unit_test_libraries: >
    /usr/share/java/junit-platform-launcher.jar /usr/share/java/junit-platform-engine.jar
    /usr/share/java/junit-platform-commons.jar /usr/share/java/junit-jupiter-api.jar
    /usr/share/java/junit-jupiter-engine.jar /usr/share/java/junit-jupiter-params.jar
    /usr/share/java/junit-vintage-engine.jar /usr/share/java/opentest4j.jar
    /usr/share/java/apiguardian-api.jar /usr/share/java/univocity-parsers.jar
    /usr/share/java/junit4.jar /usr/share/java/hamcrest.jar
  entry: class
  entry_points: Main
  paths: /etc/java* /usr/share/javazi* {prefix}/conf {prefix}/release
  memory_allowance: 128
  clock: preload
  out_of_memory: ["Terminating due to java.lang.OutOfMemoryError"]
  stack_overflow: [java.lang.StackOverflowError]
  crash: [Exception in thread]
  trivial: "class Main { public static void main(String[] args) {} }"

kotlin:
  like: java
  title: Kotlin
  aliases: kt
  extensions: .kt
  weak_extensions: .kt
  compiler: kotlinc
  package: kotlin
  # kotlinc is a script that chooses its own Java, needs its user's environment under conda, and
  # loads the compiler in a way that no archive can speed up. So it only leads to the jar files.
  compiler_jar: >
    lib/kotlin-compiler.jar libexec/lib/kotlin-compiler.jar libexec/kotlin/lib/kotlin-compiler.jar
  flags: -jvm-target 1.8 # version 1.3 could otherwise not call Comparator.comparing and its kin
  # Colours would load native code. At that, and at the use of Unsafe, Java 24 warns.
  compile: >
    {runner} -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:-UseContainerSupport
    -Xms128m -Xmx{heap_mib}m -Xss64m -Dfile.encoding=UTF-8 -Djava.io.tmpdir={scratch}
    -Dkotlin.colors.enabled=false -Dsun.misc.unsafe.memory.access=allow {prepared}
    -cp {jars}/kotlin-compiler.jar:{jars}/kotlin-stdlib.jar:{jars}/kotlin-reflect.jar:{jars}/kotlin-script-runtime.jar:{jars}/trove4j.jar:{jars}/annotations-13.0.jar
    org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -kotlin-home {jars}/.. {flags} -d {output} {sources}
  prepare: >
    {runner} -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -XX:-UseContainerSupport
    -Xms128m -Xmx{heap_mib}m -Xss64m -Dfile.encoding=UTF-8 -Djava.io.tmpdir={scratch}
    -Dkotlin.colors.enabled=false -Xlog:disable -XX:ArchiveClassesAtExit={output}/kotlinc.jsa
    -cp {jars}/kotlin-compiler.jar:{jars}/kotlin-stdlib.jar:{jars}/kotlin-reflect.jar:{jars}/kotlin-script-runtime.jar:{jars}/trove4j.jar:{jars}/annotations-13.0.jar
    org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -kotlin-home {jars}/.. {flags} -d {scratch} {sources}
  prepare_source: |
    import java.util.*
    data class Edge(val to: Int, var weight: Long)
    val input = System.`in`.bufferedReader()
    fun numbers() = input.readLine()!!.split(" ").map { it.toInt() }
    fun main() {
        val (count, limit) = numbers()
        val edges = Array(count) { mutableListOf<Edge>() }
        val queue = PriorityQueue<Edge>(compareBy { it.weight })
        for (i in 0 until count) edges[i].add(Edge(i, limit * 2L))
        while (queue.isNotEmpty()) when (val to = queue.poll().to) {
            in 1..limit -> queue.addAll(edges[to])
            else -> println("$to ${IntArray(count).sorted().joinToString()}")
        }
    }
  prepared_file: kotlinc.jsa
  prepared_flags: -XX:SharedArchiveFile={output}/kotlinc.jsa -Xshare:auto -Xlog:disable
  # This is Java's command, with Kotlin's library on the class path.
  run: >
    {runner} -XX:+UseSerialGC -Xms{heap_mib}m -Xmx{heap_mib}m -Xmn32m -Xss64m -XX:-UsePerfData
    -XX:StackReservedPages=0 -XX:-UseContainerSupport -XX:+ExitOnOutOfMemoryError
    -XX:+DisplayVMOutputToStderr -Xlog:disable -Dfile.encoding=UTF-8 -Djava.io.tmpdir={scratch}
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0
    -cp {output}:{jars}/kotlin-stdlib.jar:{jars}/kotlin-stdlib-jdk7.jar:{jars}/kotlin-stdlib-jdk8.jar:{jars}/kotlin-reflect.jar
    {entry}
  unit_test_libraries: []
  entry_points: MainKt Main
  # Debian's jar files are links into /usr/share/java.
  paths: >
    /etc/java* /usr/share/javazi* {prefix}/conf {prefix}/release
    /usr/share/java/kotlin-compiler.jar /usr/share/java/kotlin-reflect.jar
    /usr/share/java/kotlin-script-runtime.jar /usr/share/java/kotlin-stdlib.jar
    /usr/share/java/kotlin-stdlib-jdk[78].jar /usr/share/java/libtrove-intellij.jar
    /usr/share/java/org.jetbrains.annotations-common.jar
  trivial: "fun main() {}"

python3:
  title: Python 3
  aliases: python py
  extensions: .py .py3
  compiler: python3
  package: python3
  pypy: pypy3
  locate: [-c, "import sys; print(sys.executable); print(sys.base_prefix)"]
  # This says what `-m py_compile` would, but imports nothing unless there is an error.
  compile:
    - "{compiler}"
    - -IS
    - "{flags}"
    - -c
    - |
      import sys
      for path in sys.argv[1:]:
          try:
              with open(path, "rb") as file:
                  compile(file.read(), path, "exec")
          except Exception as error:
              from py_compile import PyCompileError
              sys.exit(PyCompileError(type(error), error, path).msg.rstrip())
    - "{sources}"
  run: "{runner} -B -X faulthandler {flags} {entry}"
  # Without -s, a submission's files in the home folder could run in the server.
  fork_server: "{runner} -B -s -X faulthandler {flags} {support}/judge_fork.py {entry}"
  entry: file
  entry_points: __main__.py main.py
  module_files: &module __main__.py __init__.py
  # `python3 __main__.py` cannot follow a relative import, and `python3 -m` cannot import a file
  # beside it by its bare name. Packages use both, and this serves both.
  module_starter: |
    import importlib.util, os, runpy, sys
    path = os.path.join(os.path.dirname(__file__), '__init__.py')
    spec = importlib.util.spec_from_file_location('judge_module', path)
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    runpy.run_module(spec.name, run_name='__main__', alter_sys=True)
  paths: /etc/python3* {prefix}/pyvenv.cfg
  modules: "{prefix}/lib*/python3* {prefix}/pyvenv.cfg /usr/local/lib*/python3*"
  search: "{compiler} -IB {support}/find_imports.py {sources}"
  search_extensions: .so
  search_when:
    - '\b(import|from)\b.*[[:space:],]{stem}(\W|$)'
    - 'sys\.path|addsitedir|import_module|__import__|import.*\\$|from sys import.*path'
  search_environment: PYTHONPATH={support} # for sitecustomize.py
  clock: preload
  # The fault handler answers this signal with a traceback, and cuts one of over 100 calls short.
  ask_for_traceback: true
  buffers_output: true
  out_of_memory: ["\nMemoryError"]
  stack_overflow: ["\nRecursionError", "\n  ...\n"]
  crash: [Traceback (most recent call last)]
  trivial: pass

pypy3:
  like: python3
  title: PyPy 3
  aliases: pypy
  shebang: pypy
  compiler: pypy3
  package: pypy3
  module_files: *module
  compile: "{compiler} -I {flags} -m py_compile {sources}"
  fork_server: []
  paths: /etc/pypy3* {prefix}/pyvenv.cfg
  modules: >
    {prefix}/lib*/pypy3* {prefix}/lib/python3/dist-packages {prefix}/site-packages
    {prefix}/pyvenv.cfg /usr/local/lib*/pypy3*
  memory_allowance: 64

python2:
  like: pypy3
  title: Python 2
  aliases: []
  extensions: .py2 .py
  shebang: python2
  compiler: python2 pypy
  package: python2
  locate: [-c, "import sys; print(sys.executable)"]
  compile: "{compiler} -E {flags} -m py_compile {sources}"
  run: "{runner} -B {flags} {entry}"
  ask_for_traceback: false
  paths: /etc/python2*
  modules: "{prefix}/lib*/python2* {prefix}/lib*/pypy /usr/local/lib*/python2*"
  search: []
  memory_allowance: 0
  stack_overflow: [maximum recursion depth exceeded]

rust:
  title: Rust
  extensions: .rs
  compiler: rustc
  package: rustc
  locate: --print sysroot
  standard: "2021"
  flags: -O
  compile: >
    {compiler} --edition {standard} --crate-name program --crate-type bin {flags}
    --emit=link,dep-info={output}/../sources.d -o {output}/program {entry}
  search: >
    {compiler} --edition {standard} --crate-name program --crate-type bin {flags}
    --emit=dep-info={scratch}/sources.d {entry}
  run: "{output}/program"
  entry: file
  entry_points: main.rs src/main.rs
  clock: preload
  out_of_memory: [memory allocation of]
  stack_overflow: [has overflowed its stack]
  crash: [panicked at]
  trivial: "fn main() {}"

go:
  title: Go
  aliases: golang
  extensions: .go
  lone_file: main.go # Go passes over _a.go and a_test.go, and refuses -a.go
  compiler: go
  package: golang-go
  version: version
  locate: env GOROOT
  compile: "{compiler} build -buildmode=exe {flags} {prepared} -o {output}/program {sources}"
  # From version 1.20 Go comes without a compiled standard library. These are its usual parts.
  prepare:
    - /bin/sh
    - -c
    - exec "$0" install "$@" $("$0" list -f '{{join .Deps " "}}' *.go)
    - "{compiler}"
    - "{flags}"
    - -pkgdir={output}
  prepare_source: |
    package main
    import (_ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; _ "fmt"; _ "io/ioutil")
    import (_ "log"; _ "math/big"; _ "math/rand"; _ "regexp"; _ "sort"; _ "strconv"; _ "strings")
  prepared_file: fmt.a
  prepared_flags: -pkgdir={output}
  run: "{output}/program"
  paths: /usr/share/go* {prefix}/src {prefix}/pkg {prefix}/go.env {prefix}/VERSION
  environment: >
    GO111MODULE=off CGO_ENABLED=0 GOTOOLCHAIN=local GODEBUG=installgoroot=all
    GOMEMLIMIT={heap_mib}MiB
  out_of_memory: ["runtime: out of memory"]
  ask_for_traceback: true
  stack_overflow: ["fatal error: stack overflow", "runtime.newstack()"]
  crash: ["\ngoroutine "]
  trivial: "package main\nfunc main() {}"

javascript:
  title: JavaScript
  aliases: js node
  extensions: .js .mjs
  weak_extensions: .mjs # as in eslint.config.mjs
  compiler: node nodejs
  package: nodejs
  locate: -p process.execPath
  compile: "{compiler} {flags} --check {entry}"
  run: "{runner} --max-old-space-size={heap_mib} --stack-size={stack_kib} {flags} {entry}"
  entry: file
  entry_points: main.js index.js main.mjs index.mjs
  # Node stops if the settings of OpenSSL are there and cannot be read.
  paths: >
    /usr/share/nodejs /etc/ssl/openssl.cnf /etc/pki/tls/openssl.* /etc/crypto-policies
    {prefix}/ssl/openssl.cnf
  modules: /usr/share/nodejs {prefix}/lib*/node* {prefix}/lib/*/nodejs /usr/local/lib/node*
  search: "{compiler} --preserve-symlinks {support}/find_requires.cjs {sources}"
  search_extensions: .cjs .mjs .json .node
  search_when: ['["''`]\.\.?[/"''`]|__dirname|require\(.\/']
  search_near: node_modules
  memory_allowance: 128
  clock: preload
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
  stack_overflow: [Maximum call stack size exceeded]
  crash: ["\nNode.js v"]
  trivial: ";"

csharp:
  title: C#
  aliases: c# cs
  extensions: .cs
  compiler: mcs
  runner: mono
  package: mono-mcs
  flags: -optimize+ -r:System.Numerics
  compile: >
    {compiler} -codepage:utf8 -define:ONLINE_JUDGE {flags} -out:{output}/program.exe {sources}
  run: "{runner} {output}/program.exe"
  paths: /etc/mono {prefix}/etc/mono
  modules: "{prefix}/lib/mono"
  environment: MONO_DISABLE_SHARED_AREA=1 MONO_DEBUG=no-gdb-backtrace
  memory_allowance: 64
  clock: preload
  out_of_memory: [System.OutOfMemoryException]
  stack_overflow: [System.StackOverflowException, Stack overflow]
  crash: [Unhandled Exception]
  trivial: "class Program { static void Main() {} }"
