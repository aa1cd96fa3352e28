package io.github.dataflowintent.integration.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for Dataflow's template methods on a loopback port, and records each launch. */
final class TemplateService implements AutoCloseable {
  private static final String JOB =
      """
      {"id": "job-1", "name": "orders", "type": "JOB_TYPE_STREAMING", "currentState": "JOB_STATE_RUNNING",
       "environment": {"sdkPipelineOptions": {"options": {"templateLocation": "gs://specs/orders", "tempLocation": "gs://scratch/temp"}}}}
      """;

  record Launch(String path, JsonObject body) {}

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final List<Launch> launches = new CopyOnWriteArrayList<>();

  TemplateService() throws IOException {
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  List<Launch> launches() {
    return launches;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (exchange.getRequestMethod().equals("POST")) {
      launches.add(
          new Launch(
              path,
              JsonParser.parseString(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                  .getAsJsonObject()));
    }
    byte[] reply = (path.endsWith(":launch") ? "{\"job\": " + JOB + "}" : JOB).getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(200, reply.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(reply);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
