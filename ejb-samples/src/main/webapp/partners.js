// Posts the XML in the box to the SOAP service, as a partner's program would, and shows the reply.

const form = document.getElementById("soap");
const reply = document.getElementById("soap-reply");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { "Content-Type": "text/xml; charset=UTF-8" },
      body: form.elements.request.value,
    });
    reply.textContent = await response.text();
    reply.className = response.ok ? "good" : "bad";
  } catch {
    reply.textContent = "The server is not answering.";
    reply.className = "bad";
  }
  reply.hidden = false;
});
