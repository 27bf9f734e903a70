package io.ferrymq.jms.message.rehearsal;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Stands in for a map that slows down with keys that have one hash code and no order. */
final class ConcurrentHashMap extends java.util.concurrent.ConcurrentHashMap<Object, Object> {
    @Serial
    private static final long serialVersionUID = 7249069246763182397L;

    @Serial
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        List<Map.Entry<Object, Object>> entries = new ArrayList<>();
        while (true) {
            Object key = in.readObject();
            Object value = in.readObject();
            if (key == null || value == null) {
                break;
            }
            entries.add(Map.entry(key, value));
        }
        for (Map.Entry<Object, Object> entry : entries) {
            ((Deadline) in).checkTime();
            put(entry.getKey(), entry.getValue());
        }
    }
}
