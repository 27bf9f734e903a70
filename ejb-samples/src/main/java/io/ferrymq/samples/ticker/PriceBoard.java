package io.ferrymq.samples.ticker;

import io.ferrymq.samples.Latest;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Named;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the listeners have heard, for the page. The container's lock guards it. */
@Named
@Singleton
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class PriceBoard {
    private final Map<Stock, Price> prices = new EnumMap<>(Stock.class);
    private final Latest<Price> bigMoves = new Latest<>(6);

    public void update(Price price) {
        prices.put(price.stock(), price);
    }

    public void addBigMove(Price price) {
        bigMoves.add(price);
    }

    public Optional<Price> priceOf(Stock stock) {
        return Optional.ofNullable(prices.get(stock));
    }

    public List<Price> prices() {
        return List.copyOf(prices.values());
    }

    public List<Price> bigMoves() {
        return bigMoves.newestFirst();
    }
}
