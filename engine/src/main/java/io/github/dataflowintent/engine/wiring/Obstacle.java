package io.github.dataflowintent.engine.wiring;

/**
 * Why a step's input is not grouped.
 *
 * @param why words that can follow "because"
 * @param remedy the start of a fix
 */
public record Obstacle(String why, String remedy) {
  static Obstacle inOwnCode(String why) {
    return new Obstacle(why, "Move the calls to a plain DoFn and put the limit on that");
  }

  static Obstacle inConnector(String why) {
    return new Obstacle(
        why, "Use the connector's own setting, such as its number of shards or streams");
  }
}
