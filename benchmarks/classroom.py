"""Forty visitors on one process, and its memory over a long day. All traffic stays on loopback."""

import asyncio
import sys
import time
from random import Random

import numpy as np
import psutil

from core.embeddings.vectors import bundled_vectors

from .serving import Server, serving
from .timing import peak_memory
from .wire import Client

VIEWS = {
    "regression": ["Compare", "Derivation", "Why it converges", "Cost and precision", "Result"],
    "embeddings": ["Map", "Analogies", "The layer", "Not word2vec"],
    "rnn": ["Predict", "Inside", "Memory"],
}
LABS = list(VIEWS)
LINE = "Now is the winter of our discontent made glorious summer by this sun of York"
GRACE = 4  # seconds that a dropped visitor is kept for in these runs


async def act(client: Client, random: Random) -> float:
    """Change the view one time in five; otherwise use its main control."""
    word = random.choice(bundled_vectors().words[200:3_000])
    actions = {
        "Noise": random.randrange(1, 40) / 4,
        "Word": word,
        "is to this": word,
        "Prefix": LINE[: random.randrange(5, len(LINE))],
    }
    label = next((label for label in actions if label in client.widgets), None)
    if label is None or random.random() < 0.2:
        return await client.act("View", [random.choice(VIEWS[client.lab])])
    return await client.act(label, actions[label])


async def lecture(server: Server, visitors: int = 40, training: int = 3, seconds: int = 60) -> None:
    times: list[float] = []
    seen: set[str] = set()

    async def attend(number: int) -> Client:
        random, trains = Random(number), number < training
        await asyncio.sleep(number / 8)
        lab, query = ("rnn", "view=train&seconds=15") if trains else (LABS[number % 3], "")
        client = await Client.arrive(server.port, lab, query)
        while time.perf_counter() < end:
            began = time.perf_counter()
            if not trains:
                times.append(await act(client, random))
            elif "Train" in client.widgets:
                times.append(await client.act("Train", True))
            else:
                await client.poll()
                times.append(time.perf_counter() - began)
                seen.add(client.progress)
            await asyncio.sleep((0.8 if trains else random.uniform(0.5, 1.5)) - (time.perf_counter() - began))
        await client.socket.close()
        return client

    end = time.perf_counter() + seconds
    clients = await asyncio.gather(*map(attend, range(visitors)))
    errors = [error for client in clients for error in client.errors]
    median, p95, worst = 1000 * np.percentile(times, [50, 95, 100])
    print(
        f"{visitors} visitors, {len(times):,} responses: "
        f"median {median:.0f} ms, 95th percentile {p95:.0f} ms, worst {worst:.0f} ms"
    )
    print(
        f"  {len(errors)} errors {errors[:1]}; places in line were shown: "
        f"{any('in line' in text for text in seen)}"
    )


async def resting_megabytes(server: Server) -> int:
    await asyncio.sleep(GRACE + 4)
    return psutil.Process(server.pid).memory_info().rss // 10**6


async def long_day(server: Server) -> None:
    random, sizes = Random(0), []
    clients = [await Client.arrive(server.port, lab) for lab in LABS]
    for _ in range(5):
        for number in range(2_000):
            await act(clients[number % 3], random)
        sizes.append(await resting_megabytes(server))
    print(f"MB after each 2,000 of 10,000 interactions: {sizes}")

    sizes = []
    for _ in range(5):
        for number in range(40):
            client = await Client.arrive(server.port, LABS[number % 3], "rows=100000&width=5")
            for _ in range(3):
                await act(client, random)
            await client.socket.close()
        sizes.append(await resting_megabytes(server))
    print(f"MB after each 40 of 200 visitors: {sizes}")

    client = await Client.arrive(server.port, "rnn", "view=train&seconds=300&hidden=512")
    await client.act("Train", True)
    during = await resting_megabytes(server)
    await client.socket.close()
    after = await resting_megabytes(server)
    busy = psutil.Process(server.pid).cpu_percent(1)
    print(f"A tab closed while training: {during} MB, then {after} MB with the processor {busy:.0f}% busy")


def attend_lecture(title: str, server: Server) -> None:
    print(title)
    _, peak = peak_memory(lambda: asyncio.run(lecture(server)), server.pid)
    print(f"  peak memory {peak / 1e9:.2f} GB; {server.output().count('Traceback')} tracebacks", flush=True)


if __name__ == "__main__":
    parts = sys.argv[1:] or ["cold", "ready", "day"]
    if "cold" in parts:
        with serving() as running:
            attend_lecture("The class arrives as the server starts", running)
    with serving(CHALKLAB_PRELOAD="1", STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL=str(GRACE)) as running:
        time.sleep(15)
        if "ready" in parts:
            attend_lecture("The labs are loaded beforehand, as with --classroom", running)
        if "day" in parts:
            asyncio.run(long_day(running))
