package io.github.dataflowintent.dsl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.dataflow.model.Job;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Stands in for Dataflow and Cloud Storage on a loopback port, and records what it is sent. */
public final class LoopbackGoogle implements AutoCloseable {
  private static final String UPLOADED =
      """
      {"bucket": "my-bucket", "name": "%s", "size": "%d", "generation": "1", "metageneration": "1"}
      """;

  private final HttpServer server;
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<Job> jobs = new CopyOnWriteArrayList<>();

  private final Map<String, byte[]> objects = new ConcurrentHashMap<>();
  private final Deque<String> states = new ConcurrentLinkedDeque<>(List.of("JOB_STATE_DONE"));

  public LoopbackGoogle() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  /** Returns the flags that send a job here, and then more. */
  public String[] flags(String... more) {
    return OfflineDataflow.explicitFlags(
        Stream.concat(
                Stream.of(
                    "--dataflowEndpoint=" + url(),
                    "--gcsEndpoint=" + url() + "storage/v1/",
                    "--bigQueryEndpoint=" + url(),
                    "--pubsubRootUrl=" + url()),
                Stream.of(more))
            .toArray(String[]::new));
  }

  /** Returns the method and path of each request so far. */
  public List<String> requests() {
    return requests;
  }

  public List<Job> jobs() {
    return jobs;
  }

  /** Returns what was uploaded, by the object's name. */
  public Map<String, byte[]> objects() {
    return objects;
  }

  /**
   * Has each look at a submitted job find the next of these states, and then the last one again.
   */
  public void jobGoesThrough(String... next) {
    states.clear();
    states.addAll(List.of(next));
  }

  private String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String method = exchange.getRequestMethod();
    requests.add(method + " " + path);
    boolean gzip = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
    byte[] body =
        (gzip ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody())
            .readAllBytes();
    if (path.endsWith("/jobs") && method.equals("POST")) {
      jobs.add(GsonFactory.getDefaultInstance().fromString(new String(body, UTF_8), Job.class));
      reply(exchange, 200, "{\"id\": \"job-1\"}");
    } else if (path.endsWith("/jobs")) {
      reply(
          exchange,
          200,
          "{\"jobs\": [{\"id\": \"job-0\", \"name\": \"running\", \"currentState\":"
              + " \"JOB_STATE_RUNNING\"}]}");
    } else if (path.endsWith("/jobs/job-1")) {
      String state = states.size() > 1 ? states.pop() : states.element();
      reply(exchange, 200, "{\"id\": \"job-1\", \"currentState\": \"" + state + "\"}");
    } else if (path.startsWith("/upload/")) {
      // The first request names the object, and the answer to the second must repeat the name.
      Matcher name = Pattern.compile("name=([^&]+)").matcher(exchange.getRequestURI().getQuery());
      String object = name.results().findFirst().orElseThrow().group(1);
      exchange.getResponseHeaders().add("Location", url() + "upload/session?name=" + object);
      if (method.equals("PUT")) {
        objects.put(object, body);
      }
      reply(exchange, 200, UPLOADED.formatted(object, body.length));
    } else if (path.contains("/o/") && objects.containsKey(path.split("/o/", 2)[1])) {
      String object = path.split("/o/", 2)[1];
      boolean content =
          requireNonNullElse(exchange.getRequestURI().getQuery(), "").contains("alt=media");
      reply(
          exchange,
          200,
          content
              ? new String(objects.get(object), UTF_8)
              : UPLOADED.formatted(object, objects.get(object).length));
    } else if (path.contains("/o/")) {
      reply(exchange, 404, "{\"error\": {\"code\": 404}}");
    } else {
      reply(exchange, 200, "{\"name\": \"my-bucket\"}");
    }
  }

  private static void reply(HttpExchange exchange, int status, String json) throws IOException {
    byte[] bytes = json.getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, bytes.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
