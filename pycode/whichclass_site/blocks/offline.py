"""`@offline`: the button that downloads the whole course."""

from whichclass_site.authoring.page import Page, Result
from whichclass_site.authoring.source import Block


def render(block: Block, page: Page, results: list[Result]) -> str:
    block.allow()
    return (
        '<div class="wc-card wc-offline wc-needs-js" data-search-exclude><wc-offline>'
        '<button type="button" class="wc-button wc-primary" aria-disabled="true">'
        'Download for offline</button><p role="status">Checking what is on this device.</p>'
        '<progress value="0" aria-label="Share of the course on this device"></progress>'
        '<span class="wc-amount">&nbsp;</span></wc-offline></div>'
        '<p class="wc-no-js">Downloading for offline use needs JavaScript.</p>'
    )
