package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** An {@link Xid} that is equal to any other of the same value, whichever transaction manager made it. */
public final class BranchId implements Xid {
    /** "FERY", the format that is kept for the batches of bridges. */
    private static final int BRIDGE_FORMAT = 0x46455259;

    private final int formatId;
    private final byte[] transaction;
    private final byte[] qualifier;
    private final int hash;

    private BranchId(int formatId, byte[] transaction, byte[] qualifier) {
        this.formatId = formatId;
        this.transaction = transaction;
        this.qualifier = qualifier;
        hash = 31 * (31 * formatId + Arrays.hashCode(transaction)) + Arrays.hashCode(qualifier);
    }

    public static BranchId of(Xid xid) {
        return new BranchId(xid.getFormatId(), copy(xid.getGlobalTransactionId()), copy(xid.getBranchQualifier()));
    }

    public static BranchId ofBridge(byte[] transaction, byte[] qualifier) {
        return new BranchId(BRIDGE_FORMAT, copy(transaction), copy(qualifier));
    }

    /** Reads what {@link #toString} writes, or throws {@link IllegalArgumentException}. */
    public static BranchId parse(String text) {
        String[] parts = text.strip().split(":", -1);
        if (parts.length != 3) {
            throw new IllegalArgumentException("An Xid has three parts");
        }
        HexFormat hex = HexFormat.of();
        return new BranchId(Integer.parseInt(parts[0]), hex.parseHex(parts[1]), hex.parseHex(parts[2]));
    }

    public static BranchId read(ByteBuffer in) {
        return new BranchId(in.getInt(), Values.readBytes(in), Values.readBytes(in));
    }

    /** Returns another branch of the same transaction. */
    public BranchId withQualifier(byte[] other) {
        return new BranchId(formatId, transaction, other.clone());
    }

    public void write(ByteWriter out) {
        out.putInt(formatId).putBytes(transaction).putBytes(qualifier);
    }

    /** Tells whether this is a bridge's batch, which is no business of any transaction manager. */
    public boolean isOfBridge() {
        return formatId == BRIDGE_FORMAT;
    }

    @Override
    public int getFormatId() {
        return formatId;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return transaction.clone();
    }

    @Override
    public byte[] getBranchQualifier() {
        return qualifier.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BranchId that
                && formatId == that.formatId
                && Arrays.equals(transaction, that.transaction)
                && Arrays.equals(qualifier, that.qualifier);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        HexFormat hex = HexFormat.of();
        return formatId + ":" + hex.formatHex(transaction) + ":" + hex.formatHex(qualifier);
    }

    private static byte[] copy(byte @Nullable [] bytes) {
        return bytes == null ? new byte[0] : bytes.clone();
    }
}
