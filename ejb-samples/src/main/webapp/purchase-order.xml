<soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">
  <soap:Body>
    <p:purchaseOrder xmlns:p="urn:ferrymq:samples:partners">
      <customer>Harbour Supplies</customer>
      <line product="LIFE_RING" quantity="12"/>
      <line product="BRASS_BELL" quantity="2"/>
    </p:purchaseOrder>
  </soap:Body>
</soap:Envelope>
