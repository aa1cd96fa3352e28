package io.github.dataflowintent.dsl.finding;

import io.github.dataflowintent.dsl.Finding;
import io.github.dataflowintent.dsl.model.Origin;
import java.util.List;

/**
 * A finding with its place.
 *
 * @param classes the annotated classes whose {@code @Allow} covers it
 */
public record Violation(Rule rule, Finding finding, Origin at, List<String> classes) {}
