"""A class on one process. All traffic stays on loopback, and a missed aim or a lost page is a failure.

python -m benchmarks.classroom [lecture] [train] [uploads] [day] [--visitors N]
"""

import argparse
import asyncio
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from random import Random

import numpy as np
import psutil

from core.embeddings.vectors import bundled_vectors

from .inputs import table
from .serving import Server, class_code, classroom
from .wire import Client

TABS = {
    "regression": ["By hand", "Compare", "Derivation", "Overfitting", "Why it converges"],
    "embeddings": ["Map", "Analogies", "The layer"],
    "rnn": ["Predict", "Inside", "Gates", "Memory"],
}
LABS = list(TABS)
LINE = "Now is the winter of our discontent made glorious summer by this sun of York"
WORDS = bundled_vectors().words[200:3_000]
TRAIN = "start-character-model"
BURST, TOUCH_EVERY = 5, 0.15  # a drag or some typing: so many messages, so many seconds apart
Times = dict[str, list[float]]


async def arrive(server: Server, lab: str, query: str = "") -> Client:
    return await Client.arrive(server.url, lab, query, class_code(server))


async def timed(times: list[float], action: Awaitable[None]) -> None:
    began = time.perf_counter()
    await action
    times.append(time.perf_counter() - began)


async def act(client: Client, random: Random, times: Times) -> None:
    """Change the view one time in five; otherwise use its main control."""
    page, word = client.page, random.choice(WORDS)
    values = {"regression-noise": random.randrange(1, 40) / 4, "embeddings-word": word, "embeddings-b": word}
    key = next((key for key in values if key in page.widgets), None)
    if random.random() < 0.2 or not (key or page.live):
        await timed(times["pages"], client.act(f"{client.lab}-view", [random.choice(TABS[client.lab])]))
    elif key:
        await timed(times["pages"], client.act(key, values[key]))
    else:
        start = random.randrange(len(LINE) - 30)
        for letters in range(20, 20 + BURST):
            if client.lab == "rnn":
                touch = client.touch(kind="input", name="prefix", value=LINE[start : start + letters])
            else:
                touch = client.touch(kind="drag", name="line-left", x=2.0, y=random.uniform(1, 9))
            await asyncio.gather(timed(times["live messages"], touch), asyncio.sleep(TOUCH_EVERY))
        await timed(times["pages"], client.release())
    if client.page.axes:
        await timed(times["live messages"], client.report_view())


async def watch(client: Client, times: Times) -> None:
    """Refresh the progress, as a browser does by itself."""
    fragment, interval = next(iter(client.page.timers.items()))
    await asyncio.gather(timed(times["pages"], client.run(fragment)), asyncio.sleep(interval))


async def lecture(server: Server, visitors: int = 60, seconds: int = 60) -> bool:
    """Each visitor acts about once a second, and one in twenty trains all the time."""
    times: Times = defaultdict(list)

    async def attend(number: int) -> Client:
        random, trains = Random(number), number % 20 == 0
        await asyncio.sleep(number / 8)
        lab, query = ("rnn", f"view=train&seed={number}") if trains else (LABS[number % 3], "")
        client = await arrive(server, lab, query)
        while time.perf_counter() < end:
            if not trains:
                await asyncio.gather(act(client, random, times), asyncio.sleep(random.uniform(0.5, 1.5)))
            elif client.page.timers:
                await watch(client, times)
            else:  # the same run again would not be computed
                await client.leave()
                client = await arrive(server, lab, f"view=train&seed={random.randrange(99_999)}")
                await timed(times["pages"], client.act(TRAIN, True))
            assert not client.errors, client.errors
        return client

    end = time.perf_counter() + seconds
    for client in await asyncio.gather(*map(attend, range(visitors))):
        await client.leave()
    print(f"{visitors} visitors for {seconds} s; the aim is a 95th percentile of 500 ms")
    return max(map(_report, times.items())) <= 0.5


def _report(kind_and_times: tuple[str, list[float]]) -> float:
    kind, times = kind_and_times
    median, p95, worst = np.percentile(times, [50, 95, 100])
    print(
        f"  {len(times):,} {kind}: median {1000 * median:.0f} ms, "
        f"95th percentile {1000 * p95:.0f} ms, worst {1000 * worst:.0f} ms"
    )
    return p95


async def train(server: Server, visitors: int = 30) -> bool:
    """All press Train at once, each with another seed, and watch for half a minute."""
    times: Times = defaultdict(list)
    clients = [await arrive(server, "rnn", f"view=train&seed={1_000 + each}") for each in range(visitors)]

    async def press(client: Client) -> list[float]:
        moves, shown = [time.perf_counter()], ""
        await client.act(TRAIN, True)
        while client.page.timers and time.perf_counter() < moves[0] + 30:
            if "left" in client.page.progress and client.page.picture != shown:
                moves.append(time.perf_counter())
                shown = client.page.picture
            await watch(client, times)
        assert not client.errors, client.errors
        return list(np.diff([*moves, time.perf_counter()]))

    waits = await asyncio.gather(*map(press, clients))
    first, longest = max(each[0] for each in waits), max(map(max, waits))
    print(f"{visitors} press Train; the aim is that each curve moves within 10 s")
    print(f"  the last curve began after {first:.1f} s, and the longest wait was {longest:.1f} s")
    _report(("pages", times["pages"]))
    return longest <= 10


async def uploads(server: Server, visitors: int = 30) -> bool:
    """All upload a table of their own at once. Then all come back to it at once."""
    header, _, rows = table(1, seed=0).partition(b"\n")
    rows = (rows * (94_000_000 // len(rows) + 1))[:94_000_000].rpartition(b"\n")[0]
    clients = [await arrive(server, "regression", "view=compare&data=own") for _ in range(visitors)]
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(visitors))

    async def bring(number: int, client: Client) -> None:
        await client.upload(f"table{number}.csv", b"%d%s\n" % (number, header), rows)

    began = time.perf_counter()
    with peak_memory(server) as sizes:
        await asyncio.gather(*(bring(number, client) for number, client in enumerate(clients)))
        print(f"{visitors} upload 94 MB each; the aim is under 3 GB")
        print(f"  after {time.perf_counter() - began:.0f} s, at most {max(sizes) / 1e9:.2f} GB", flush=True)
        await asyncio.gather(*(client.act("regression-view", ["Why it converges"]) for client in clients))
    for number, client in enumerate(clients):
        assert f"table{number}.csv" in client.page.text and not client.errors, client.errors
    print(f"  with a return to each, {time.perf_counter() - began:.0f} s, at most {max(sizes) / 1e9:.2f} GB")
    return max(sizes) < 3e9


async def day(server: Server, visitors: int = 200) -> bool:
    """Visitors come, act 25 times and go. The process must keep within the same 3 GB."""
    random, sizes = Random(0), []
    for number in range(1, visitors + 1):
        client = await arrive(server, LABS[number % 3], f"seed={number}")
        for _ in range(25):
            await act(client, random, defaultdict(list))
        await client.leave()
        if number % max(1, visitors // 10) == 0:
            sizes.append(memory(server) // 10**6)
    print(f"MB after each tenth of {visitors} visitors: {sizes}")
    return max(sizes) < 3_000


def memory(server: Server) -> int:
    """Resident bytes of the server and its workers."""
    process, total = psutil.Process(server.pid), 0
    for each in [process, *process.children()]:
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total


@contextmanager
def peak_memory(server: Server) -> Iterator[list[int]]:
    sizes, finished = [memory(server)], threading.Event()

    def measure() -> None:
        while not finished.wait(0.05):
            sizes.append(memory(server))

    thread = threading.Thread(target=measure)
    thread.start()
    try:
        yield sizes
    finally:
        finished.set()
        thread.join()


async def warm_up(server: Server) -> None:
    """As when the teacher has shown each lab."""
    for lab, tabs in TABS.items():
        client = await arrive(server, lab)
        for name in tabs:
            await client.act(f"{lab}-view", [name])
        await client.leave()


def main() -> None:
    parts = {part.__name__: part for part in (lecture, train, uploads, day)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--visitors", type=int)
    options, missed = parser.parse_args(), []
    for name in options.parts or parts:
        with classroom() as server:
            asyncio.run(warm_up(server))
            with peak_memory(server) as sizes:
                if not asyncio.run(parts[name](server, *filter(None, [options.visitors]))):
                    missed.append(name)
            print(f"  peak memory, with the workers: {max(sizes) / 1e9:.2f} GB", flush=True)
            assert "Traceback" not in server.output(), server.output()
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
