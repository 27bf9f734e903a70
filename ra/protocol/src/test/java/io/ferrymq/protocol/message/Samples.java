package io.ferrymq.protocol.message;

import java.util.Map;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Generates the parts of a message. */
final class Samples {
    private Samples() {}

    static Arbitrary<Object> values() {
        return Arbitraries.<Object>oneOf(
                        Arbitraries.of(true, false),
                        Arbitraries.bytes(),
                        Arbitraries.shorts(),
                        Arbitraries.chars(),
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.integers().map(Float::intBitsToFloat),
                        Arbitraries.longs().map(Double::longBitsToDouble),
                        strings(),
                        bytes())
                .injectNull(0.1);
    }

    static Arbitrary<Map<String, Object>> properties() {
        return Arbitraries.maps(strings(), values()).ofMaxSize(8);
    }

    static Arbitrary<Envelope> envelopes() {
        Arbitrary<Long> longs = Arbitraries.longs();
        Arbitrary<UUID> ids = Combinators.combine(longs, longs).as(UUID::new);
        Arbitrary<Integer> priorities = Arbitraries.integers().between(0, 9);
        return Combinators.combine(
                        ids, longs, addresses(), Arbitraries.of(true, false), priorities, longs, longs, longs)
                .as(Envelope::new);
    }

    static Arbitrary<Labels> labels() {
        Arbitrary<Object> correlationIds = Arbitraries.<Object>oneOf(strings(), bytes());
        return Combinators.combine(
                        addresses().injectNull(0.3),
                        correlationIds.injectNull(0.3),
                        strings().injectNull(0.3))
                .as(Labels::new);
    }

    private static Arbitrary<Address> addresses() {
        return Combinators.combine(Arbitraries.of(Address.Kind.class), strings().filter(name -> !name.isBlank()))
                .as(Address::new);
    }

    private static Arbitrary<String> strings() {
        return Arbitraries.integers()
                .between(0, Character.MAX_CODE_POINT)
                .filter(codePoint -> Character.getType(codePoint) != Character.SURROGATE)
                .map(Character::toString)
                .list()
                .ofMaxSize(20)
                .map(characters -> String.join("", characters));
    }

    private static Arbitrary<byte[]> bytes() {
        return Arbitraries.bytes().array(byte[].class).ofMaxSize(300);
    }
}
