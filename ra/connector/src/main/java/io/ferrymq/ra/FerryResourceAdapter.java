package io.ferrymq.ra;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.ra.access.AdapterSettings;
import io.ferrymq.ra.access.ApplicationClient;
import io.ferrymq.ra.access.Configurable;
import io.ferrymq.ra.access.Gateway;
import io.ferrymq.ra.access.Preloader;
import io.ferrymq.ra.inbound.Activations;
import io.ferrymq.ra.inbound.FerryActivationSpec;
import io.ferrymq.ra.inbound.Recovery;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.io.Serial;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** The adapter that a server starts and stops. Adapters with the same properties are equal, as the standard asks. */
public final class FerryResourceAdapter extends Configurable implements ResourceAdapter {
    @Serial
    private static final long serialVersionUID = 1;

    private record Running(Gateway gateway, Activations activations) {}

    private transient volatile @Nullable Running running;
    /** See {@link Originals}. */
    private transient volatile boolean standsForOriginal;

    public @Nullable String getUrl() {
        return get(AdapterSettings.URL);
    }

    public void setUrl(@Nullable String url) {
        set(AdapterSettings.URL, url);
    }

    public @Nullable String getDataDirectory() {
        return get(BrokerUrl.DATA_DIRECTORY);
    }

    public void setDataDirectory(@Nullable String directory) {
        set(BrokerUrl.DATA_DIRECTORY, directory);
    }

    public @Nullable String getListen() {
        return get(BrokerUrl.LISTEN);
    }

    public void setListen(@Nullable String address) {
        set(BrokerUrl.LISTEN, address);
    }

    public @Nullable String getStomp() {
        return get(BrokerUrl.STOMP);
    }

    public void setStomp(@Nullable String address) {
        set(BrokerUrl.STOMP, address);
    }

    public @Nullable String getHttp() {
        return get(BrokerUrl.HTTP);
    }

    public void setHttp(@Nullable String address) {
        set(BrokerUrl.HTTP, address);
    }

    public @Nullable String getConfig() {
        return get(BrokerUrl.CONFIG);
    }

    public void setConfig(@Nullable String file) {
        set(BrokerUrl.CONFIG, file);
    }

    @Override
    public void start(BootstrapContext context) throws ResourceAdapterInternalException {
        // An application client has no original to stand for, and never runs a broker that a copy could rival.
        boolean copy = Originals.isStartingACopy() && !ApplicationClient.isRunning();
        if (copy && values().isEmpty()) {
            standsForOriginal = true;
            return;
        }
        try {
            if (copy && getUrl() == null && getDataDirectory() == null) {
                throw new SettingException(
                        "A resource definition has properties that begin with \"ra.\", so it does not"
                                + " take the deployed adapter's. Give it ra.url or ra.dataDirectory too, or drop the prefix.");
            }
            Gateway gateway = new Gateway(new AdapterSettings(settings()));
            running = new Running(gateway, new Activations(gateway, context));
            Preloader.loadIfNeeded(gateway.url());
        } catch (SettingException | BrokerException e) {
            throw new ResourceAdapterInternalException("Ferry's resource adapter cannot start. " + e.getMessage(), e);
        }
        if (!copy) {
            Originals.OF_THIS_ARCHIVE.add(this);
        }
    }

    @Override
    public void stop() {
        Originals.OF_THIS_ARCHIVE.remove(this);
        standsForOriginal = false;
        Running stopping = running;
        running = null;
        if (stopping != null) {
            try {
                stopping.gateway().stopConnecting();
                stopping.activations().close();
            } finally {
                stopping.gateway().close();
                RecordMethods.makeTheJdkForget();
            }
        }
    }

    @Override
    public void endpointActivation(MessageEndpointFactory factory, ActivationSpec spec) throws ResourceException {
        if (!(spec instanceof FerryActivationSpec ferrySpec)) {
            throw new NotSupportedException(
                    "Ferry cannot activate a bean with a " + spec.getClass().getName());
        }
        running().activations().activate(factory, ferrySpec);
    }

    @Override
    public void endpointDeactivation(MessageEndpointFactory factory, ActivationSpec spec) {
        Running current = running;
        if (current != null) {
            current.activations().deactivate(factory, spec);
        }
    }

    @Override
    public XAResource[] getXAResources(ActivationSpec[] specs) throws ResourceException {
        Running current = original().running();
        return new Recovery(current.gateway(), current.activations()).resourcesFor(specs);
    }

    /** Returns the way to the broker, for this adapter's connection factories. */
    public Gateway gateway() throws ResourceException {
        return original().running().gateway();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FerryResourceAdapter that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private FerryResourceAdapter original() throws ResourceException {
        return standsForOriginal ? Originals.OF_THIS_ARCHIVE.await() : this;
    }

    private Running running() throws ResourceException {
        Running current = running;
        if (current == null) {
            throw new ResourceException("Ferry's resource adapter is not running.");
        }
        return current;
    }
}
