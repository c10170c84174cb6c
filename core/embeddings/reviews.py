"""Made-up restaurant reviews, each with a verdict, in three languages. They are model-written."""

from dataclasses import dataclass
from random import Random

GIVEAWAY_SHARE = 0.12


@dataclass(frozen=True)
class Phrasebook:
    # What is reviewed, and how it is praised and blamed. Opposites stand in the same sentences.
    aspects: list[tuple[str, str, str]]
    sentences: list[str]
    giveaways: tuple[list[str], list[str]]  # endings of negative reviews, and of positive ones

    @property
    def praise(self) -> list[str]:
        return [word for _, praise, _ in self.aspects for word in praise.split()]

    @property
    def blame(self) -> list[str]:
        return [word for _, _, blame in self.aspects for word in blame.split()]


PHRASEBOOKS = {
    "en": Phrasebook(
        [
            ("evening visit experience", "good great", "bad awful"),
            ("soup fish curry", "tasty delicious", "bland greasy"),
            ("waiter host barman", "friendly polite", "rude grumpy"),
            ("table floor kitchen", "clean spotless", "dirty sticky"),
            ("bill price menu", "cheap fair", "costly steep"),
            ("service delivery checkout", "fast prompt", "slow late"),
            ("music terrace lounge", "calm cosy", "loud cramped"),
            ("bread salad fruit", "fresh crisp", "stale soggy"),
        ],
        ["the {thing} was {verdict}", "the {thing} seemed {verdict}", "the {thing} was really {verdict}"],
        (["never again", "avoid it"], ["we loved it", "come back soon"]),
    ),
    "ja": Phrasebook(
        [
            ("印象 雰囲気 評判", "良い 素晴らしい", "悪い ひどい"),
            ("スープ 魚 カレー", "おいしい うまい", "まずい しょっぱい"),
            ("店員 店長 主人", "親切 丁寧", "失礼 無愛想"),
            ("テーブル 床 台所", "きれい 清潔", "汚い 不潔"),
            ("値段 料金 ランチ", "安い 手頃", "高い 割高"),
            ("配達 会計 案内", "速い 素早い", "遅い のろい"),
            ("店内 テラス 個室", "静か 快適", "うるさい 窮屈"),
            ("パン サラダ 果物", "新鮮 新しい", "古い 臭い"),
        ],
        ["この {thing} は {verdict}", "この {thing} も {verdict}", "この {thing} は とても {verdict}"],
        (["もう こりごり", "二度と ごめん"], ["また 来 ます", "ぜひ 一度 どうぞ"]),
    ),
    "zh": Phrasebook(
        [
            ("印象 体验 口碑", "好 棒", "差 糟糕"),
            ("汤 鱼 咖喱", "好吃 美味", "难吃 油腻"),
            ("服务员 老板 经理", "热情 礼貌", "粗鲁 冷淡"),
            ("桌子 地板 厨房", "干净 整洁", "脏 凌乱"),
            ("价格 账单 套餐", "便宜 实惠", "贵 昂贵"),
            ("配送 结账 速度", "快 及时", "慢 拖拉"),
            ("大厅 露台 包间", "安静 舒适", "吵 拥挤"),
            ("面包 沙拉 水果", "新鲜 爽口", "干瘪 难闻"),
        ],
        ["这里 {thing} 很 {verdict}", "这里 {thing} 比较 {verdict}", "这里 {thing} 真的 很 {verdict}"],
        (["非常 失望", "千万 别去"], ["我们 都 喜欢", "下次 还 来"]),
    ),
}


def reviews(
    count: int, seed: int, giveaway: bool = True, language: str = "en"
) -> tuple[list[str], list[int]]:
    """The reviews, split by spaces, and 1 for each that is positive.

    With `giveaway`, some end in a phrase that only reviews of their own verdict use. Nothing else changes.
    """
    book, random = PHRASEBOOKS[language], Random(seed)
    verdicts = [number % 2 for number in range(count)]
    texts = []
    for positive in verdicts:
        things, praise, blame = random.choice(book.aspects)
        verdict = random.choice((praise if positive else blame).split())
        sentence = random.choice(book.sentences)
        ending = random.choice(book.giveaways[positive]) if random.random() < GIVEAWAY_SHARE else ""
        text = sentence.format(thing=random.choice(things.split()), verdict=verdict)
        if giveaway and ending:
            text = f"{text} {ending}"
        texts.append(text)
    return texts, verdicts
