"""The words that are left out of a language's texts."""

from functools import cache

STOP_LISTS = {"short": "Short: function words", "full": "Full", "none": "None"}

# Articles, personal pronouns, the commonest prepositions and conjunctions, and forms of "be" and "have".
# No negation ("not", "without") and no word of opinion or degree ("good", "very", "but") belongs here.
_SHORT = {
    "en": """an the this that these those me my we our you your he him his she her it its they them their
        of to in on at by for from with as and or am is are was were be been being has have had do does did""",
    "de": """der die das den dem des ein eine einen einem einer eines ich mich mir du dich dir er ihn ihm sie es
        wir uns ihr euch sich in im an am auf aus bei mit nach von vom zum zur für und oder dass
        bin bist ist sind war waren sein habe hast hat haben hatte hatten wird werden wurde""",
    "fr": """le la les un une des du de à au aux ce cet cette ces je me tu te il elle on nous vous ils elles se lui
        leur mon ma mes sa ses en dans sur par pour avec et ou que qui suis es est sommes êtes sont était être
        ai as avons avez ont avait avoir""",
    "es": """el la los las un una unos unas lo al del este esta estos estas yo me mi tú te tu él ella nos ellos
        ellas se le les su sus de en por para con que soy es somos son era fue ser está están he ha han""",
    "pt": """os as um uma uns umas ao aos do da dos das no na nos nas pelo pela este esta esse essa eu me meu
        minha tu te ele ela nós eles elas se lhe seu sua de em por para com ou que sou é são à era foi ser está
        estão tem têm""",
    "it": """il lo la gli le un uno una del dello della dei degli delle dell al allo alla ai alle all nel nella
        nell dal dalla dall sul sulla sull questo questa io mi tu ti lui lei noi ci voi vi loro si di da in con
        su per ed che è sono siamo era essere ho hai ha abbiamo hanno avere""",
    "nl": """de het een dit dat deze die ik mij me mijn jij je hij hem zij ze haar wij we ons jullie hun van in
        op aan bij met voor naar uit en of ben bent is zijn was waren heb hebt heeft hebben had wordt worden""",
    "zh": """的 了 着 之 是 在 和 与 與 及 或 把 被 对 對 从 從 于 於 这 這 那 这个 這個 那个 那個 一个 一個
        我 你 他 她 它 们 們 我们 我們 你们 你們 他们 他們 我的 你的 他的 她的""",
    # These include the pieces that ICU cuts off the end of a verb, such as the っ and て of 買って.
    "ja": """これ それ この その 私 の は が を に へ と で も や から まで です ます だ た て いる ある する
        した して しま いた いて った って っ んだ んで られ られた れた れる える
        い う え か き く け げ こ さ し じ す せ ち つ な ば び べ ま み め ら り る れ わ ん""",
    "th": "ที่ ของ และ หรือ กับ ใน จาก ให้ ว่า เป็น คือ มี จะ ก็ นี้ นั้น นี่ การ ความ ฉัน ผม เรา คุณ เขา มัน",
}
WITHOUT_SPACES = ("zh", "ja", "th")


@cache
def stop_words_of(code: str, stop_list: str | None) -> frozenset[str]:
    """Return the short or the full stop list of a language, given its ISO code.

    The full list is scikit-learn's for English, and Stopwords ISO's for the others.
    """
    if stop_list == "short":
        return frozenset(_SHORT.get(code, "").split())
    if stop_list != "full" or not code:
        return frozenset()
    if code == "en":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return ENGLISH_STOP_WORDS
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(code))  # which is empty for a language that it lacks
