package io.ferrymq.server.http;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Packs and unpacks bodies in memory, for speed more than size. */
final class Gzip {
    private static final int BUFFER_BYTES = 8192;

    private Gzip() {}

    static byte[] pack(Response.Body source) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new Quick(packed)) {
            source.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    static InputStream unpack(byte[] packed) {
        try {
            return new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The format ends with this. */
    static long unpackedLength(byte[] packed) {
        return Integer.toUnsignedLong(
                ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).getInt(packed.length - Integer.BYTES));
    }

    private static final class Quick extends GZIPOutputStream {
        Quick(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
