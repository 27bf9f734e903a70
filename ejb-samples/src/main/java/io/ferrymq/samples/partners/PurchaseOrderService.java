package io.ferrymq.samples.partners;

import io.ferrymq.samples.orders.Order;
import io.ferrymq.samples.orders.OrderDesk;
import jakarta.inject.Inject;
import jakarta.jws.WebParam;
import jakarta.jws.WebResult;
import jakarta.jws.WebService;
import jakarta.jws.soap.SOAPBinding;
import java.util.List;

/** Takes a purchase order by SOAP, and queues its lines in one transaction. {@link SchemaCheck} has seen it first. */
@WebService(
        targetNamespace = PurchaseOrderService.NAMESPACE,
        name = "PurchaseOrders",
        serviceName = "PurchaseOrderService",
        portName = "PurchaseOrderPort",
        wsdlLocation = "WEB-INF/wsdl/purchase-orders.wsdl")
@SOAPBinding(parameterStyle = SOAPBinding.ParameterStyle.BARE)
public class PurchaseOrderService {
    static final String NAMESPACE = "urn:ferrymq:samples:partners";

    @Inject
    private OrderDesk desk;

    @WebResult(name = "receipt", targetNamespace = NAMESPACE)
    public Receipt place(@WebParam(name = "purchaseOrder", targetNamespace = NAMESPACE) PurchaseOrder purchaseOrder) {
        List<Order> orders = purchaseOrder.toOrders();
        desk.place(orders);
        return Receipt.of(orders);
    }
}
