"""Driving the review by its keys, and reading what it draws."""

import asyncio
from contextlib import chdir

from predispatch import Options
from predispatch.review.start import open_review


class User:
    def __init__(self, review, pilot):
        self.review, self.pilot = review, pilot

    async def press(self, *keys):
        await self.pilot.press(*keys)
        return await self.settle()

    async def type(self, text):
        return await self.press(*text, "enter")

    async def settle(self):
        await self.pilot.pause()
        while any(not each.is_finished for each in self.review.workers):
            await asyncio.sleep(0.01)
        await self.pilot.pause()
        return self.screen

    @property
    def strips(self):
        return self.review.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    def line(self, holding):
        return next(line for line in self.screen.split("\n") if holding in line)

    def style_of(self, text):
        return next(segment.style for strip in self.strips for segment in strip if segment.text == text)


def drive(repo, script, *targets, size=(80, 24), settled=True, **options):
    async def run(review):
        async with review.run_test(size=size) as pilot:
            user = User(review, pilot)
            if settled:
                await user.settle()
            await script(user)

    with chdir(repo.root), open_review(".", targets, Options(**options)) as review:
        asyncio.run(run(review))
