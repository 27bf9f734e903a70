package io.ferrymq.jms;

import jakarta.jms.ConnectionMetaData;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ResourceBundle;

/** What a connection says about its provider. */
public final class FerryMetaData implements ConnectionMetaData {
    public static final FerryMetaData INSTANCE = new FerryMetaData();

    private static final String VERSION = readVersion();

    private FerryMetaData() {}

    @Override
    public String getJMSVersion() {
        return getJMSMajorVersion() + "." + getJMSMinorVersion();
    }

    @Override
    public int getJMSMajorVersion() {
        return 3;
    }

    @Override
    public int getJMSMinorVersion() {
        return 1;
    }

    @Override
    public String getJMSProviderName() {
        return "Ferry";
    }

    @Override
    public String getProviderVersion() {
        return VERSION;
    }

    @Override
    public int getProviderMajorVersion() {
        return versionPart(0);
    }

    @Override
    public int getProviderMinorVersion() {
        return versionPart(1);
    }

    @Override
    public Enumeration<String> getJMSXPropertyNames() {
        return Collections.enumeration(List.of("JMSXDeliveryCount", "JMSXGroupID", "JMSXGroupSeq"));
    }

    private static int versionPart(int index) {
        return Integer.parseInt(VERSION.split("\\.", -1)[index]);
    }

    private static String readVersion() {
        return ResourceBundle.getBundle("io.ferrymq.jms.build").getString("version");
    }
}
