package io.ferrymq.samples.ticker;

import io.ferrymq.samples.Latest;
import jakarta.ejb.Singleton;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;

/** Buys at the latest price, if {@link RiskControl} allows. The container's lock guards the state. */
@Named
@Singleton
public class TradingDesk {
    private final Latest<Price> purchases = new Latest<>(6);

    @Inject
    private RiskControl risk;

    @Inject
    private PriceBoard board;

    /** Returns false, and buys nothing, if there is no price that can be trusted. */
    public boolean buy(Stock stock) {
        Optional<Price> price = risk.isTradingAllowed() ? board.priceOf(stock) : Optional.empty();
        price.ifPresent(purchases::add);
        return price.isPresent();
    }

    public List<Price> purchases() {
        return purchases.newestFirst();
    }
}
