package io.ferrymq.server.posting;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.http.Refusal;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a path names a destination. Each character of one stands for a byte of the request. */
final class Paths {
    private static final String MESSAGES = "/messages";
    private static final Pattern DESTINATION = Pattern.compile("/(queues|topics)/([^/]*)");
    private static final Pattern ITS_MESSAGES = Pattern.compile(DESTINATION.pattern() + MESSAGES);

    private Paths() {}

    static boolean isOfMessages(String path) {
        return ITS_MESSAGES.matcher(path).matches();
    }

    static Address destinationOfMessages(String path) {
        return destination("The path", path.substring(0, path.length() - MESSAGES.length()));
    }

    static Address destination(String subject, String path) {
        Matcher parts = DESTINATION.matcher(path);
        if (!parts.matches()) {
            throw Refusal.badRequest(
                    subject + " is " + Text.quote(path) + ". It must be /queues/NAME or /topics/NAME.");
        }
        String name = decode(subject, parts.group(2));
        Address destination = parts.group(1).equals("queues") ? Address.queue(name) : Address.topic(name);
        try {
            Names.checkForSending(destination);
        } catch (BrokerException e) {
            throw Refusal.badRequest(subject + " is wrong. " + e.getMessage());
        }
        return destination;
    }

    private static String decode(String subject, String segment) {
        try {
            // Only in a form does a plus stand for a space.
            String bytes = URLDecoder.decode(segment.replace("+", "%2B"), ISO_8859_1);
            return UTF_8.newDecoder().decode(ISO_8859_1.encode(bytes)).toString();
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw Refusal.badRequest(
                    subject + " has the name " + Text.quote(segment) + ", which is not percent-encoded UTF-8.");
        }
    }
}
