package io.ferrymq.simulation.load;

import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.simulation.model.Letter;
import io.ferrymq.simulation.model.Loan;
import io.ferrymq.simulation.model.Work;
import java.util.ArrayList;
import java.util.List;

/** What a session has sent and received, and has yet to settle. */
final class Unit {
    final List<Loan> loans = new ArrayList<>();

    private final List<Staged> staged = new ArrayList<>();
    private final List<EncodedMessage> unstaged = new ArrayList<>();
    private final List<Letter> letters = new ArrayList<>();

    /** Staged messages go first, so none can follow one that is not staged. */
    boolean mayStage() {
        return unstaged.isEmpty();
    }

    boolean hasStaged() {
        return !staged.isEmpty();
    }

    boolean hasSends() {
        return !letters.isEmpty();
    }

    boolean isEmpty() {
        return letters.isEmpty() && loans.isEmpty();
    }

    void add(Letter letter) {
        letters.add(letter);
        unstaged.add(letter.message());
    }

    void add(Letter letter, Staged handle) {
        letters.add(letter);
        staged.add(handle);
    }

    UnitOfWork forBroker() {
        return new UnitOfWork(
                staged, unstaged, loans.stream().map(loan -> loan.receipt).toList());
    }

    Work forModel() {
        return new Work(letters, loans);
    }
}
