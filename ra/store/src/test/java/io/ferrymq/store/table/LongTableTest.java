package io.ferrymq.store.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LongTableTest {

    @Property(tries = 30, seed = "1")
    void behavesLikeASortedMap(@ForAll long seed) {
        Random random = new Random(seed);
        LongTable<String> table = new LongTable<>(1);
        NavigableMap<Long, Long> model = new TreeMap<>();
        long top = 0;
        for (int phase = 0; phase < 6; phase++) {
            // Each phase has its own mix, so that chunks fill, split, thin out and vanish.
            int appends = random.nextInt(60);
            int inserts = appends + random.nextInt(30);
            int removalsAtFront = inserts + random.nextInt(40);
            for (int step = 0; step < 3000; step++) {
                int choice = random.nextInt(100);
                long key = random.nextLong(top + 1);
                if (choice < inserts) {
                    top += 3;
                    put(table, model, choice < appends ? top : key, random.nextLong());
                } else {
                    removeAfter(table, model, choice < removalsAtFront ? LongTable.START : key);
                }
                assertThat(table.seek(key)).isEqualTo(model.containsKey(key));
            }
            assertThat(table.size()).isEqualTo(model.size());
            assertThat(rowsOf(table)).isEqualTo(List.copyOf(model.entrySet()));
        }
    }

    private static void put(LongTable<String> table, Map<Long, Long> model, long key, long value) {
        boolean isNew = !model.containsKey(key);
        assertThat(table.insert(key)).isEqualTo(isNew);
        assertThat(table.attachment()).isEqualTo(isNew ? null : "row " + key);
        table.set(0, value);
        table.attach("row " + key);
        model.put(key, value);
    }

    private static void removeAfter(LongTable<String> table, NavigableMap<Long, Long> model, long key) {
        Long next = model.higherKey(key);
        assertThat(table.seekAfter(key)).isEqualTo(next != null);
        if (next != null) {
            assertThat(table.key()).isEqualTo(next);
            table.remove();
            model.remove(next);
        }
    }

    private static List<Map.Entry<Long, Long>> rowsOf(LongTable<String> table) {
        List<Map.Entry<Long, Long>> rows = new ArrayList<>();
        for (long key = LongTable.START; table.seekAfter(key); key = table.key()) {
            assertThat(table.attachment()).isEqualTo("row " + table.key());
            rows.add(Map.entry(table.key(), table.get(0)));
        }
        return rows;
    }
}
