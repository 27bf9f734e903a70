package io.ferrymq.behaviour.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.server.json.Json;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A part of the OpenAPI document that a broker serves. References are followed on the way to it. */
record Description(Map<?, ?> document, Object value) {
    private static final Map<String, Class<?>> TYPES =
            Map.of("string", String.class, "boolean", Boolean.class, "integer", Number.class);

    static Description servedBy(Web web) {
        Map<?, ?> document = web.read("/openapi.json", Map.class);
        return new Description(document, document);
    }

    Description at(String... keys) {
        Description part = this;
        for (String key : keys) {
            assertThat(part.keys()).contains(key);
            part = follow(((Map<?, ?>) part.value).get(key));
        }
        return part;
    }

    Set<String> keys() {
        return Set.copyOf(
                ((Map<?, ?>) value).keySet().stream().map(String::valueOf).toList());
    }

    List<Description> elements() {
        return ((List<?>) value).stream().map(this::follow).toList();
    }

    /** Returns the value as a header would have it. */
    String text() {
        return value instanceof Number number ? Long.toString(number.longValue()) : value.toString();
    }

    /** Of an operation: checks that it lists the answer's status, and describes its headers and its body. */
    void assertDescribes(HttpResponse<String> answer) {
        Description response = at("responses", Integer.toString(answer.statusCode()));
        if (response.keys().contains("headers")) {
            response.at("headers")
                    .keys()
                    .forEach(name ->
                            assertThat(answer.headers().firstValue(name)).isPresent());
        }
        String type = answer.headers().firstValue("Content-Type").orElseThrow();
        Description fields = response.at("content", type, "schema", "properties");
        Description body = follow(Json.read(answer.body(), Map.class));
        assertThat(body.keys()).isEqualTo(fields.keys());
        for (String name : body.keys()) {
            assertThat(body.at(name).value)
                    .isInstanceOf(TYPES.get(fields.at(name, "type").text()));
        }
    }

    private Description follow(Object part) {
        if (part instanceof Map<?, ?> map && map.get("$ref") instanceof String reference) {
            return new Description(document, document)
                    .at(reference.substring("#/".length()).split("/"));
        }
        return new Description(document, part);
    }
}
