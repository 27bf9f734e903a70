package io.ferrymq.simulation.model;

import java.util.List;

/** What a transaction sends and receives. */
public record Work(List<Letter> sends, List<Loan> loans) {
    @Override
    public String toString() {
        return "sends " + sends + " and receives " + loans;
    }
}
