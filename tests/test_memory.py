"""The memory budget, and the turns that large work and large uploads take."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from pages.runtime import memory, upload_gate

MB = 10**6


def test_a_large_array_is_counted_once_and_until_its_last_holder_goes():
    results = memory.Results(100 * MB)
    frame = pd.DataFrame({"x": np.zeros(MB), "y": np.ones(MB)})
    results["table"] = SimpleNamespace(frame=frame)
    results["fit"] = SimpleNamespace(columns=[frame["x"].to_numpy()[:10]], residuals=np.zeros(MB))
    assert results.used == pytest.approx(24 * MB, rel=0.01)
    del results["table"]
    assert 16 * MB <= results.used < 25 * MB
    results.clear()
    assert results.used == 0


def test_the_least_recently_used_result_makes_room():
    results = memory.Results(41 * MB)
    for number in range(30):
        results[number] = np.zeros(2 * MB, np.uint8)
        assert results[0] is not None and results.used <= results.budget
    assert set(results) == {0, *range(11, 30)}


def test_those_who_ask_at_once_share_one_computation():
    calls = []

    @memory.cached
    def slow(number):
        calls.append(number)
        time.sleep(0.05)
        return object()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(slow, [1] * 8))) == len(calls) == 1


def test_large_work_takes_turns_and_small_work_does_not_wait():
    inside, most = set(), []

    def work(number):
        with memory.turn(40 * MB), memory.turn(90 * MB):  # a page that reads an upload
            inside.add(number)
            time.sleep(0.01)
            most.append(len(inside))
            inside.remove(number)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6), timeout=60))
    assert most == [1] * 6

    has_run = threading.Event()

    def small():
        with memory.turn(MB):
            has_run.set()

    with memory.turn(5_000 * MB):
        threading.Thread(target=small).start()
        assert has_run.wait(60)


def test_uploads_wait_for_memory_but_not_for_a_slow_sender(monkeypatch):
    monkeypatch.setattr(upload_gate, "_pending", {})
    arrived = []

    async def streamlit(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        arrived.append(scope["path"].rpartition("/")[2])

    async def put(name, seconds=0):
        async def receive():
            await asyncio.sleep(seconds)
            return {"type": "http.request"}

        path, headers = f"/_stcore/upload_file/tab-{name}/{name}", [(b"content-length", b"70000000")]
        await upload_gate.UploadGate(streamlit)(
            {"method": "PUT", "path": path, "headers": headers}, receive, None
        )

    async def class_uploads():
        tasks = [asyncio.create_task(put("slow", 1_000)), *(asyncio.create_task(put(name)) for name in "abc")]
        await asyncio.sleep(0.3)
        assert arrived == ["a", "b"]
        upload_gate.release("a")
        await asyncio.wait_for(tasks[-1], 60)

    asyncio.run(class_uploads())
    assert arrived == ["a", "b", "c"]
