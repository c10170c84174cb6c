"""A lecture and a homework on a class server, from both sides."""

import re

import requests
from playwright.sync_api import expect

from benchmarks.serving import serving, settle


def test_guesses_runs_and_hand_ins_reach_the_teacher(visit, tmp_path):
    with serving(CHALKLAB_CLASSROOM="1", CHALKLAB_HOME=str(tmp_path)) as server:
        requests.get(server.url)  # answered once the server has printed its addresses
        code, key = (re.search(rf"{name}=(\S+)", server.output())[1] for name in ("code", "key"))
        teacher = visit(f"/teacher?key={key}", server)
        expect(teacher.locator(".ck-join")).to_contain_text(code)

        student = visit(f"/regression?lesson=largest-safe-rate&code={code}", server)
        expect(student.get_by_role("link", name="Teacher")).to_have_count(0)
        student.get_by_text("About 3", exact=True).click()
        expect(teacher.locator(".st-key-tally em")).to_have_text(["0", "0", "1", "0"])
        student.get_by_role("button", name="Reveal").click()
        expect(student.locator(".ck-wrong")).to_contain_text("About 0.3")

        student.goto(f"{server.url}/regression?lesson=homework")
        student.get_by_label("Student ID").fill("007")
        student.get_by_role("button", name="Begin").click()
        for step in range(1, 6):
            expect(student.locator(".st-key-lesson")).to_contain_text(f"({step}/5)")
            settle(student)
            if step == 3:
                steepest = re.search(r"is (\d+\.\d+)", student.locator(".st-key-lesson").inner_text())[1]
                student.get_by_label("Your answer").fill(f"2/{steepest}")  # Next alone must save it
            student.get_by_role("button", name="Next", exact=True).click()
        student.get_by_role("button", name="Hand in").click()
        expect(student.get_by_text("Your teacher has your answers")).to_be_visible()

        student.goto(f"{server.url}/rnn?view=train&seconds=300")
        student.get_by_role("button", name="Train").last.click()
        teacher.get_by_text("Marks", exact=True).click()
        expect(teacher.locator(".ck-table td").nth(2)).to_have_text("1 / 6")
        expect(teacher.get_by_role("progressbar")).to_be_visible()
        teacher.locator("[class*=st-key-stop-] button").click()
        expect(student.get_by_text("Your teacher stopped this run")).to_be_visible()
        assert "Traceback" not in server.output()
