package io.github.dataflowintent.samples;

import org.apache.beam.sdk.transforms.DoFn;

/** Ends a small sample by printing each element. */
final class Print extends DoFn<Object, Void> {
  @ProcessElement
  public void process(@Element Object element) {
    System.out.println(element);
  }
}
