package io.ferrymq.broker.policy;

import io.ferrymq.protocol.settings.SettingException;

/** Where a broker reads its policies, at its start and whenever an operator asks. */
public interface PolicySource {
    /** Throws a {@link SettingException} that names any mistake. */
    Policies read();
}
