package io.ferrymq.cli;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.store.disk.DirectoryLockedException;
import java.io.Serial;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Ends a command with one line on standard error, and an exit code. */
final class CommandFailure extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    final Exit exit;

    CommandFailure(Exit exit, String message) {
        super(message);
        this.exit = exit;
    }

    static CommandFailure mistake(String message) {
        return new CommandFailure(Exit.MISTAKE, message);
    }

    /** Explains a refusal by the broker that a command is a client of. */
    static CommandFailure ofClient(BrokerException refusal) {
        Exit exit = switch (refusal.reason()) {
            case INVALID_DESTINATION, INVALID_SELECTOR, INVALID_CLIENT_ID -> Exit.MISTAKE;
            case UNKNOWN_BRANCH -> Exit.NOT_FOUND;
            case UNAVAILABLE -> Exit.UNREACHABLE;
            case NOT_ALLOWED -> Exit.NOT_ALLOWED;
            case OUTCOME_UNKNOWN -> Exit.OUTCOME_UNKNOWN;
            default -> Exit.FAILED;
        };
        return new CommandFailure(exit, String.valueOf(refusal.getMessage()));
    }

    static CommandFailure of(Exception failure) {
        if (failure instanceof CommandFailure known) {
            return known;
        }
        String words = failure.getMessage() == null ? failure.toString() : failure.getMessage();
        if (failure instanceof DirectoryLockedException) {
            words += ". Stop that broker first, or work on a snapshot of the directory.";
        } else if (failure instanceof FileSystemException about) {
            words = "Cannot use " + about.getFile() + ": " + reasonFor(about) + ".";
        }
        return new CommandFailure(failure instanceof SettingException ? Exit.MISTAKE : Exit.FAILED, words);
    }

    /** Returns this failure with a sentence that says how far the command had got. */
    CommandFailure noting(String sentence) {
        return new CommandFailure(exit, getMessage() + " " + sentence);
    }

    /** The JDK's exceptions often give no more than a path, and leave the reason to their type. */
    private static String reasonFor(FileSystemException failure) {
        if (failure.getReason() != null) {
            return failure.getReason();
        }
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or directory";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        }
        return failure instanceof NotDirectoryException ? "it is not a directory" : failure.toString();
    }
}
