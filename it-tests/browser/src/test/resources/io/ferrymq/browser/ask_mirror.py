"""Asks the bean Mirror through stomp.py, and prints its answers. The arguments are the port and 10, 11 or 12."""
import queue
import sys

import stomp

port, version = int(sys.argv[1]), sys.argv[2]
frames = queue.Queue()


class Listener(stomp.ConnectionListener):
    def on_message(self, frame):
        frames.put(frame)

    def on_error(self, frame):
        frames.put(frame)

    def on_receipt(self, frame):
        frames.put(frame)


def take(command):
    frame = frames.get(timeout=30)
    assert frame.cmd == command, frame
    return frame


def acknowledge(frame):
    if version == "12":
        connection.ack(frame.headers["ack"], receipt="ack")
    elif version == "11":
        connection.ack(frame.headers["message-id"], "1", receipt="ack")
    else:
        connection.ack(frame.headers["message-id"], receipt="ack")
    take("RECEIPT")


def ask(body, headers):
    transaction = connection.begin()
    connection.send("/queue/mirror", body, transaction=transaction, headers={
        "reply-to": "/temp-queue/answers", "correlation-id": "c:1", "colour": "sea:green\\\N{SHIP}", **headers})
    connection.commit(transaction)
    answer = take("MESSAGE")
    acknowledge(answer)
    shown = answer.body.hex() if "content-length" in answer.headers else answer.body.decode()
    print(shown, answer.headers["correlation-id"], answer.headers["colour"])


options = {} if version == "10" else {"heartbeats": (10000, 10000)}
connection = getattr(stomp, "Connection" + version)([("127.0.0.1", port)], auto_decode=False, **options)
connection.set_listener("", Listener())
connection.connect(wait=True)
connection.subscribe("/temp-queue/answers", id="1", ack="client")
ask("gr\N{LATIN SMALL LETTER U WITH DIAERESIS}n", {"amq-msg-type": "text"})
ask(b"\x00\x01\xff", {})
ask("ab", {})
connection.disconnect()
