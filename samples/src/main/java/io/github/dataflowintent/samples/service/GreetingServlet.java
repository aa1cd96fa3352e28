package io.github.dataflowintent.samples.service;

import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.PipelineResult;

/**
 * Puts the service on a Jakarta EE server: each POST launches a job, and gets back what it wrote.
 */
@WebServlet("/greeting")
public class GreetingServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private final GreetingService service;

  @Inject
  public GreetingServlet(GreetingService service) {
    this.service = service;
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Path output = Files.createTempFile("greeting", ".txt");
    try {
      PipelineResult.State state = service.launch(output.toString());
      response.setContentType("text/plain; charset=UTF-8");
      response.getWriter().print(state + ": " + Files.readString(output));
    } finally {
      Files.delete(output);
    }
  }
}
