"""The words and signs that people put in tables. Words are in lower case."""

import re

MISSING = frozenset({
    "", "?", "-", "--", "---", "----", "–", "—", "－", "―", "ー",
    ".", "..", "...", "…", ":", "*", "**", "***", "/",
    "na", "n/a", "n.a.", "n/d", "n.d.", "k.a.", "nan", "null", "<na>", "\\n",
    "#n/a", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!",
})  # fmt: skip
NOT_APPLICABLE = frozenset({"na", "n/a"})  # among words these are an answer: "no garage", or Namibia
ABSENT = frozenset({
    "absent", "abs", "sick", "ill", "excused", "missing", "unknown", "none", "nil", "tbd", "dnf", "dns",
    "pending", "withdrew", "entschuldigt", "no data", "krank", "fehlt", "ausente",
    "欠席", "欠", "不明", "未受験", "欠測", "なし", "缺考", "缺席", "缺", "未知", "无", "请假",
})  # fmt: skip

_TOTAL = (
    r"(?:grand |sub-? ?)?(?:totals?|totale[ns]?|totaal|totalt|totaux|sum|summe|somme|somma|suma|soma|summa)"
    r"|total général|total general|total geral|gesamt(?:summe|ergebnis)?|insgesamt|zwischensumme|zusammen"
    r"|overall|razem|ogółem|celkem|összesen|yhteensä|i alt|toplam|итого|всего|σύνολο"
    r"|jumlah|tổng(?: cộng)?|รวม"
)
_TOTAL_CJK = r"[合总総總小共累] *[计計]|総 *数|总 *数|總 *數|总和|全体|集計|汇总|합계|총계|소계"
TOTAL = re.compile(rf"(?:{_TOTAL}|{_TOTAL_CJK}|[计計σ∑])\s*(?:[(（].*[)）])?\s*[:：]?")
PART_TOTAL = rf"\b(?:{_TOTAL}|ergebnis)\b|{_TOTAL_CJK}|[计計]$|^all$"  # "North total"; for Arrow's engine
_ENDING = r"\.?\s*(?:[(（].*[)）])?\s*[:：]?"
STATISTIC = re.compile(
    r"(?:class |overall )?(?:averages?|avg|mean|median|std\.? ?(?:dev)?|stdev|standard deviation|variance"
    r"|minimum|maximum|highest|lowest|points possible|max(?:imum|\.)? (?:points|marks?|score)|out of"
    r"|mittel(?:wert)?|durchschnitt|standardabweichung|anzahl|moyenne|médiane|écart[- ]type|média|mediana"
    r"|promedio|gemiddelde?|snitt|gennemsnit|keskiarvo|průměr|átlag|ortalama|średnia|среднее|ø|⌀"
    r"|平均[值値点分]?|均值|中央値|中位数|標準偏差|标准差|分散|方差|最[大小高低][值値点分]?|満点|配点|满分|人数|평균)"
    + _ENDING
)
# These are also names of people, places and groups, so they need the arithmetic to agree.
SHORT_STATISTIC = re.compile(r"(?:s\.?d|s\.?e\.?m?|min|max|mode|range|count|n|all|media)" + _ENDING)
RATINGS = frozenset({"poor", "bad", "fair", "good", "great", "excellent", "low", "high", "weak", "strong"})
FOOTNOTE = re.compile(
    r"[*©※†]|#\s|[(（]注|\(\d+ rows?|"
    r""
    r"(?:sources?|notes?|quelle|fuente|fonte|注\d?|备注|備考|出典|出所|資料|(?:数据|资料)?来源)\s*[:：)）]"
)

CURRENCY = (
    r"(?:US|NT|HK|R|A|C|S)?\$|[€£¥₹₩₽₺₫฿\\]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|SEK|NOK|DKK|PLN"
    r"|Rs\.?|kr\.?|zł|Kč|руб\.?|元|円|원"
)
# A sign's quantity and size. Signs of one quantity can be converted; "" is a plain multiplier.
SIZES = {
    "%": ("", 0.01), "‰": ("", 0.001), "k": ("", 1e3), "K": ("", 1e3), "M": ("", 1e6), "B": ("", 1e9),
    "bn": ("", 1e9), "thousand": ("", 1e3), "million": ("", 1e6), "billion": ("", 1e9), "Mio.": ("", 1e6),
    "千": ("", 1e3), "万": ("", 1e4), "萬": ("", 1e4), "百万": ("", 1e6), "億": ("", 1e8), "亿": ("", 1e8),
    "兆": ("", 1e12),
    "mm": ("length", 0.001), "cm": ("length", 0.01), "m": ("length", 1.0), "km": ("length", 1000.0),
    "in": ("length", 0.0254), "ft": ("length", 0.3048), "mi": ("length", 1609.344),
    "厘米": ("length", 0.01), "米": ("length", 1.0), "公里": ("length", 1000.0),
    "mg": ("mass", 0.001), "g": ("mass", 1.0), "kg": ("mass", 1000.0), "t": ("mass", 1e6),
    "lb": ("mass", 453.59237), "克": ("mass", 1.0), "公斤": ("mass", 1000.0), "千克": ("mass", 1000.0),
    "ms": ("time", 0.001), "s": ("time", 1.0), "sec": ("time", 1.0), "min": ("time", 60.0),
    "h": ("time", 3600.0), "hr": ("time", 3600.0), "hour": ("time", 3600.0), "day": ("time", 86400.0),
    "秒": ("time", 1.0), "分": ("time", 60.0), "分钟": ("time", 60.0), "時間": ("time", 3600.0),
    "小时": ("time", 3600.0), "ml": ("volume", 0.001), "mL": ("volume", 0.001), "l": ("volume", 1.0),
    "L": ("volume", 1.0),
}  # fmt: skip
_UNIT = (
    r"[nµμumckdhg]?(?:m|g|s|l|hz|pa|w|wh|j|v|a|n|mol|ω)(?:\^?-?[23²³])?|°[cf]?|deg ?[cf]?|[cfkth%‰℃-]"
    r"|sec(?:ond)?s?"
    r"|min(?:ute)?s?|h(?:ou)?rs?|days?|weeks?|months?|years?|yrs?|met(?:er|re)s?|mph|ft|in|lbs?|ppm|ppb|rpm|k?cal"
    r"|m?bar|mmhg|ha|pcs|units?|count|points?|percent|dollars?|euros?|yen|people|persons?"
    r"|sq ?ft|㎡|平方?米|厘米|公斤"
    rf"|(?:百万|[千万億亿])?(?:{CURRENCY}|人|件|個|个|台)|[年歳岁点分秒日回度米]|時間|小时"
)
UNIT = re.compile(rf"(?i)[(\[（].*[)\]）]|(?:1|{_UNIT})(?:[/·*](?:{_UNIT}))+|{_UNIT}")
# A statistician's mark on a value: provisional, estimated, see the footnote.
FLAG = re.compile(r"[*#†‡※±]+\d?|[bcdefnprsuz]{1,3}|[EPR]|[(\[]\w{1,4}[)\]]")


def is_missing(cell: str | None) -> bool:
    return cell is None or cell.lower() in MISSING or cell.startswith(": ")  # Eurostat flags its blanks too
