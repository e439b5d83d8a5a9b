"""Flip-cards, the review queue and the practice exam."""

from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.saved_work import PAGES, answer, follow, import_file, press, visit, work_file


def test_a_card_turns_by_keyboard_without_moving_the_page(page, small_course):
    card = visit(page, small_course, "a/one/").locator("flip-card").first
    expect(card.locator(".wc-answer")).to_be_hidden()
    height = card.bounding_box()["height"]
    card.get_by_role("button").focus()
    page.keyboard.press("Enter")
    expect(card.locator(".wc-answer")).to_be_visible()
    expect(card.get_by_role("status")).to_contain_text("before you look")
    assert card.bounding_box()["height"] == height
    press(card, "I knew it")
    follow(page, "Second lesson")
    page.get_by_text("Test yourself with 2 cards").click()
    expect(page.locator("flip-card").first).to_contain_text("You knew it")


def test_cards_show_both_sides_without_javascript_and_in_print(page, new_context, small_course):
    plain = new_context(java_script_enabled=False).new_page()
    plain.goto(small_course.url + "a/one/")
    visit(page, small_course, "a/one/").emulate_media(media="print")
    for reader in (plain, page):
        for face in (".wc-front", ".wc-answer"):
            expect(reader.locator(face).last).to_be_visible()
        expect(reader.get_by_role("button", name="Show answer")).to_have_count(0)


def test_review_asks_confident_mistakes_then_misses_then_cards(page, small_course):
    review = visit(page, small_course, "review/").locator("wc-review")
    expect(review).to_contain_text("Nothing to review yet")
    follow(page, "First lesson")
    answer(page.locator("#x"), "Bad", "Unsure")
    press(page.locator("flip-card").last, "Show answer")
    answer(page.locator("#y"), "Bad", "Sure")
    follow(page, "Second lesson")
    answer(page.locator("#x"))
    follow(page, "Review")
    expect(review).to_contain_text("3 to review")
    press(review, "Start review")

    expect(review).to_contain_text("You were sure of this")
    expect(review.locator(".katex").first).to_be_visible()
    link = review.get_by_role("link", name="the next lesson")
    expect(link).to_have_attribute("href", small_course.url + "a/two/")
    expect(review.locator(":checked")).to_have_count(0)
    answer(review)
    press(review, "Next")
    expect(review).to_contain_text("Question x?")
    answer(review, "Bad")
    press(review, "Next")
    press(review, "Show answer")
    press(review, "I knew it")
    expect(review).to_contain_text("1 to review")
    expect(review).to_contain_text("2 of 3 right")


def test_a_known_card_comes_back_after_ever_longer_gaps(page, small_course):
    review, day, gaps = page.locator("wc-review"), datetime(2030, 1, 7, 15), []
    page.clock.set_fixed_time(day)
    press(visit(page, small_course, "a/one/").locator("flip-card").first, "Show answer")
    for _ in range(3):
        press(visit(page, small_course, "review/"), "Start review")
        press(review, "Show answer")
        press(review, "I knew it")
        expect(review).to_contain_text("You are up to date")
        named = " ".join(review.inner_text().partition("Come back on ")[2].split()[1:4])
        due = datetime.strptime(named, "%d %B %Y.") + timedelta(hours=9)
        gaps.append(due - day)
        page.clock.set_fixed_time(due - timedelta(days=1))
        expect(visit(page, small_course, "review/").locator("wc-review")).to_contain_text("up to d")
        page.clock.set_fixed_time(day := due)
    assert gaps[0] < gaps[1] < gaps[2]


def test_answers_from_a_device_with_a_wrong_clock_are_still_scheduled(page, small_course):
    answers = [{"at": 4e12, "correct": False}, {"at": 5, "correct": True}]
    file = work_file({"id": "x.answers", "kind": "answers", "answers": answers})
    import_file(visit(page, small_course, "progress/"), file)
    expect(visit(page, small_course, "review/").locator("wc-review")).to_contain_text("1 to review")


def test_the_exam_gives_feedback_only_at_the_end_and_feeds_review(page, small_course):
    exam = visit(page, small_course, "review/").locator("wc-exam")
    press(exam, "Start the exam")
    questions = exam.locator("quick-check")
    expect(questions).to_have_count(3)
    assert len({questions.nth(n).get_attribute("data-page") for n in (0, 1)}) == 2
    answer(questions.nth(0), submit=False)
    answer(questions.nth(1), "Bad", submit=False)
    follow(page, "Glossary")
    follow(page, "Review")
    press(exam, "Hand in")
    expect(exam).to_contain_text("Not answered: question 3")
    expect(exam.locator(".wc-verdict")).to_have_count(0)
    press(exam, "Hand in")
    expect(exam.get_by_text("1 of 3 right")).to_be_focused()
    expect(questions.nth(1)).to_contain_text("Not quite")
    expect(page.locator("wc-review")).to_contain_text("2 to review")
    press(exam, "Take another exam")
    expect(exam).to_contain_text("Last time: 1 of 3 right")


def test_a_failed_download_can_be_retried(new_context, small_course):
    page = new_context(service_workers="block").new_page()
    page.route("**/items-*.json", lambda route: route.abort())
    review = visit(page, small_course, "review/").locator("wc-review")
    expect(review).to_contain_text("could not be downloaded")
    page.unroute("**/items-*.json")
    press(review, "Try again")
    expect(review).to_contain_text("Nothing to review yet")


def test_a_missed_drill_links_back_to_its_lesson(page, publish):
    shared = {name: PAGES[name] for name in ("progress.md", "report.md", "review.md")}
    site = publish({"drill.md": "# Drill\n\n@drill posterior id=sums", **shared})
    missed = {"page": "drill/", "id": "sums.answers", "answers": [{"at": 1, "correct": False}]}
    import_file(visit(page, site, "progress/"), work_file(missed | {"kind": "answers"}))
    link = visit(page, site, "review/").locator("wc-review a")
    expect(link).to_have_attribute("href", site.url + "drill/#sums")
