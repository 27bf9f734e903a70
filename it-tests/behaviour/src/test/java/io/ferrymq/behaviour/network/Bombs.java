package io.ferrymq.behaviour.network;

import io.ferrymq.protocol.message.ByteWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Serialized objects of the JDK's own types that are cheap to make, and would take all memory or time to read. */
final class Bombs {
    private Bombs() {}

    static byte[] serialize(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return bytes.toByteArray();
    }

    /** Each level's two sets share the next level's, so hashing doubles with each. */
    static byte[] nestedSets() throws IOException {
        Set<Object> root = new HashSet<>();
        List<Set<Object>> level = List.of(root);
        for (int depth = 0; depth < 60; depth++) {
            List<Set<Object>> next = List.of(new HashSet<>(Set.of(1)), new HashSet<>());
            level.forEach(set -> set.addAll(next));
            level = next;
        }
        return serialize(root);
    }

    static byte[] arrayOfLongs(int declaredLength, int paddingBytes) throws IOException {
        byte[] empty = serialize(new long[0]);
        return ByteBuffer.allocate(empty.length + paddingBytes)
                .put(empty)
                .putInt(empty.length - Integer.BYTES, declaredLength)
                .array();
    }

    /** Repeats the bytes of one level, since serializing so many would itself overflow the stack. */
    static byte[] nestedArrays(int depth) throws IOException {
        byte[] one = serialize(new Object[] {null});
        byte[] two = serialize(new Object[] {new Object[] {null}});
        ByteWriter out = new ByteWriter(0).putRaw(one, 0, one.length - 1);
        for (int level = 1; level < depth; level++) {
            out.putRaw(two, one.length - 1, two.length - one.length);
        }
        return out.putByte(one[one.length - 1]).toArray();
    }

    /** The keys get their common hash code only once they are in the set. A long first element makes each comparison slow. */
    static byte[] setOfCollidingKeys() throws IOException {
        List<Integer> slowToCompare = new ArrayList<>(Collections.nCopies(200, 0));
        List<Object> twin = new ArrayList<>(slowToCompare);
        List<List<Object>> keys = new ArrayList<>();
        for (int i = 0; i < 12_000; i++) {
            keys.add(new ArrayList<>(List.of(i % 2 == 0 ? slowToCompare : twin, i)));
        }
        Set<Object> set = new HashSet<>(keys);
        keys.forEach(key -> key.add(-31 * (Integer) key.get(1)));
        return serialize(set);
    }
}
