package io.ferrymq.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The demo in a JVM of its own. */
final class DemoProcess extends ConsoleProgram {
    DemoProcess(Object port, Object brokerPort, Path data, Path console) throws IOException {
        super(javaArguments(port, brokerPort, data), console);
    }

    private static List<String> javaArguments(Object port, Object brokerPort, Path data) {
        List<String> arguments = new ArrayList<>();
        Collections.addAll(
                arguments, System.getProperty("payara.jvm.options").strip().split("\\s+"));
        Collections.addAll(arguments, "-classpath", System.getProperty("java.class.path"), Demo.class.getName());
        Collections.addAll(
                arguments, System.getProperty("demo.ear"), port.toString(), brokerPort.toString(), data.toString());
        return arguments;
    }
}
