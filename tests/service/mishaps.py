"""What goes wrong at a real table: a finger that bounces, and a network that is slow."""

from contextlib import contextmanager

from tests.service.playing import at_rest
from tests.serving import FIGHT

HANDS = f"""{FIGHT}
    deal
    deal Gunther 9s 7c 10w 4p 2s
    deal Ysolde 3c 4w 5w 1p qs
    deal Malvo 10s 8c 5w
"""
ATTACKED = f"""{HANDS}
    assign Malvo melee 10s --at Gunther
    assign Malvo melee 8c --at Gunther
    ready Gunther
    ready Ysolde
    resolve
"""


def middle_of(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(target, gap, touch=False):
    """Two taps on one spot of the screen, `gap` milliseconds apart, whatever is there by then.

    The page needs `clock.install()`. Its clock stands still until the first tap has had its effect,
    so a busy computer neither stretches the gap nor hides what comes under the finger.
    """
    page = at_rest(target)
    spot = middle_of(target)
    tap = page.touchscreen.tap if touch else page.mouse.click
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    tap(*spot)
    page.wait_for_selector("body:not([data-picking], :has(.working))")
    page.clock.run_for(gap)
    tap(*spot)
    page.clock.resume()
    page.clock.run_for(600)
    return at_rest(page)


@contextmanager
def held(page, pattern):
    """Requests wait on their way to the server until the block ends."""
    routes, holding = [], [True]
    page.route(pattern, lambda route: routes.append(route) if holding else route.continue_())
    yield routes
    holding.clear()
    for route in routes:
        route.continue_()


def until(page, condition):
    for _ in range(1000):
        if condition():
            return
        page.wait_for_timeout(20)
    raise AssertionError("It never happened.")


def posted(page):
    """A list that grows with each move that the page sends."""
    moves = []
    page.on("request", lambda r: r.url.endswith("/moves") and moves.append(r.post_data_json))
    return moves
