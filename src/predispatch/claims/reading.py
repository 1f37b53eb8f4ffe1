"""A packet, read against the ground that it will start from. Each part is worked out when it is first asked for."""

from dataclasses import replace
from functools import cached_property

from predispatch.claims.bearings import Bearings
from predispatch.claims.boundary import Boundary, find_boundary
from predispatch.claims.changes import find_changes
from predispatch.claims.locate import locate
from predispatch.claims.mentions import Mention, find_mentions
from predispatch.claims.sentences import Sentence, sentences_of
from predispatch.claims.snippets import find_snippets
from predispatch.core.change import Change, Snippet
from predispatch.core.records import frozen
from predispatch.ground.footprint import unrecorded
from predispatch.ground.tree import Kind
from predispatch.ground.view import Ground
from predispatch.packet.block import Passage
from predispatch.packet.model import Packet


@frozen(eq=False)
class Reading:
    packet: Packet
    blocks: Passage  # the packet's own, or a passage that it shares with other tasks
    ground: Ground
    bearings: Bearings

    @property
    def shared(self) -> bool:
        """Whether this is a preamble or notes, which describe the whole plan rather than one task."""
        return self.blocks is not self.packet.blocks

    def on(self, ground: Ground) -> "Reading":
        """The same text, read against another ground. What does not depend on that is not worked out again."""
        if ground is self.ground:
            return self
        other = replace(self, ground=ground)
        vars(other)["sentences"] = self.sentences
        return other

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for block in self.blocks for sentence in sentences_of(block))

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        # Whichever rule asks first would otherwise get every path of the packet in its footprint.
        with unrecorded():
            return tuple(find_mentions(self.sentences, self.ground, self.bearings))

    @cached_property
    def snippets(self) -> tuple[Snippet, ...]:
        with unrecorded():
            return tuple(find_snippets(self.blocks, self.packet.source, self.mentions, self.path_of, self.ground))

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        with unrecorded():
            return find_changes(self)

    @cached_property
    def changed_paths(self) -> frozenset[str]:
        return frozenset(change.path for change in self.changes)

    @cached_property
    def boundary(self) -> Boundary:
        return find_boundary(self.packet, self.mentions, self.changes)

    @cached_property
    def _by_sentence(self) -> dict[Sentence, list[Mention]]:
        found: dict[Sentence, list[Mention]] = {}
        for mention in self.mentions:
            found.setdefault(mention.sentence, []).append(mention)
        return found

    def mentions_in(self, sentence: Sentence) -> list[Mention]:
        return self._by_sentence.get(sentence, [])

    def path_of(self, text: str, *, new: bool = False) -> str | None:
        """The one path, existing or not, that the packet means by some text. None if it is outside or ambiguous."""
        own = {each.path for each in self.mentions if each.stance.action and f"/{each.path}".endswith(f"/{text}")}
        if len(own) == 1:
            return own.pop()
        place = locate(self.ground, text, self.bearings, new=new)
        return None if place.others or place.kind is Kind.OUTSIDE else place.path
