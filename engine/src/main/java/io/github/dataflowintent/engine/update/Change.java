package io.github.dataflowintent.engine.update;

import io.github.dataflowintent.engine.finding.Rule;

/**
 * One difference in what steps hold. Equal changes are one finding, however many steps they reach.
 *
 * @param what a sentence, without its full stop, that the steps' names can follow after "in"
 */
record Change(Rule rule, String what, String consequence, String fix) {}
