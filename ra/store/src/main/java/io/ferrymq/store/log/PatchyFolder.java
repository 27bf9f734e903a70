package io.ferrymq.store.log;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.DiskFile;
import io.ferrymq.store.disk.Folder;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads on where a failing disk cannot. Such a block is reported once and reads as zeros, so the checksums decide what is
 * lost with it. Owned by one thread.
 */
final class PatchyFolder implements Folder {
    private static final int BLOCK_BYTES = 4096;

    private final Folder folder;
    private final Findings findings;
    private final Map<String, BitSet> badBlocksByFile = new HashMap<>();

    PatchyFolder(Folder folder, Findings findings) {
        this.folder = folder;
        this.findings = findings;
    }

    @Override
    public List<String> list() throws IOException {
        return folder.list();
    }

    @Override
    public DiskFile open(String name) throws IOException {
        return new PatchyFile(name, folder.open(name));
    }

    @Override
    public String describe(String name) {
        return folder.describe(name);
    }

    @Override
    public void close() throws IOException {
        folder.close();
    }

    private final class PatchyFile implements DiskFile {
        private final String name;
        private final DiskFile file;
        private final BitSet badBlocks;

        PatchyFile(String name, DiskFile file) {
            this.name = name;
            this.file = file;
            badBlocks = badBlocksByFile.computeIfAbsent(name, unused -> new BitSet());
        }

        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void read(ByteBuffer into, long offset) throws IOException {
            // A disk may take many seconds to fail, so it is never asked twice for a bad block.
            if (badBlocks.isEmpty() && canRead(into, offset)) {
                return;
            }
            for (long at = offset; into.hasRemaining(); ) {
                int length = (int) Math.min(into.remaining(), BLOCK_BYTES - at % BLOCK_BYTES);
                readBlock(into.slice(into.position(), length), at);
                into.position(into.position() + length);
                at += length;
            }
        }

        @Override
        public void writeDurably(ByteBuffer from, long offset) throws IOException {
            file.writeDurably(from, offset);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }

        private void readBlock(ByteBuffer into, long offset) throws EOFException {
            int block = Math.toIntExact(offset / BLOCK_BYTES);
            if (!badBlocks.get(block) && !canRead(into, offset)) {
                badBlocks.set(block);
                findings.damage(DamageException.describe(
                        describe(name), (long) block * BLOCK_BYTES, "the disk cannot read this block"));
            }
            into.put(new byte[into.remaining()]);
        }

        /** Leaves the buffer's position as it was if the disk fails. */
        private boolean canRead(ByteBuffer into, long offset) throws EOFException {
            try {
                file.read(into.duplicate(), offset);
                into.position(into.limit());
                return true;
            } catch (EOFException e) {
                throw e;
            } catch (IOException e) {
                return false;
            }
        }
    }
}
