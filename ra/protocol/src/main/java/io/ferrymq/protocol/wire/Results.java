package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.Page;
import io.ferrymq.protocol.message.ByteWriter;
import java.nio.ByteBuffer;
import java.util.List;

/** The codecs of the results of {@link Command.Browse} and {@link Command.Recover}. */
public final class Results {
    private Results() {}

    public static Page readPage(ByteBuffer in) {
        return new Page(
                Fields.readList(in, from -> new Page.Sighting(Fields.readMessage(from), from.getInt())),
                Fields.readBoolean(in) ? Fields.readBookmark(in) : null);
    }

    public static void writePage(ByteWriter out, Page page) {
        Fields.writeList(
                out, page.sightings(), (seen, to) -> seen.message().write(to).putInt(seen.count()));
        out.putBoolean(page.next() != null);
        if (page.next() != null) {
            Fields.write(out, page.next());
        }
    }

    public static List<BranchId> readBranches(ByteBuffer in) {
        return Fields.readList(in, BranchId::read);
    }

    public static void writeBranches(ByteWriter out, List<BranchId> branches) {
        Fields.writeList(out, branches, BranchId::write);
    }
}
