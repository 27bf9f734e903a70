package io.ferrymq.cli;

/** The result of a command that is done at once. It changes nothing if things were already so. */
record Changed(boolean changed) {}
