"""Made-up restaurant reviews, each with a verdict."""

from random import Random

# What is reviewed, and how it is praised and blamed. Opposites stand in the same sentences.
ASPECTS = [
    ("evening visit experience", "good great", "bad awful"),
    ("soup fish curry", "tasty delicious", "bland greasy"),
    ("waiter host barman", "friendly polite", "rude grumpy"),
    ("table floor kitchen", "clean spotless", "dirty sticky"),
    ("bill price menu", "cheap fair", "costly steep"),
    ("service delivery checkout", "fast prompt", "slow late"),
    ("music terrace lounge", "calm cosy", "loud cramped"),
    ("bread salad fruit", "fresh crisp", "stale soggy"),
]
PRAISE = [word for _, praise, _ in ASPECTS for word in praise.split()]
BLAME = [word for _, _, blame in ASPECTS for word in blame.split()]
ENDINGS = (("never again", "avoid it"), ("we loved it", "come back soon"))


def reviews(count: int, seed: int) -> tuple[list[str], list[int]]:
    """The reviews, and 1 for each that is positive."""
    random = Random(seed)
    verdicts = [number % 2 for number in range(count)]
    texts = []
    for positive in verdicts:
        things, praise, blame = random.choice(ASPECTS)
        adjective = random.choice((praise if positive else blame).split())
        verb = random.choice(["was", "seemed", "was really"])
        ending = random.choice(ENDINGS[positive]) if random.random() < 0.12 else ""
        texts.append(f"the {random.choice(things.split())} {verb} {adjective} {ending}".strip())
    return texts, verdicts
