import re

from surefoot.ledger.itemise import escape

RENDER = """async (text) => {
    const box = document.createElement("div");
    box.append(...(await import("./web/markdown.js")).markdown(text));
    return {html: box.innerHTML, text: box.textContent};
}"""
CASES = {
    "**a** *b* _c_": "<p><strong>a</strong> <em>b</em> <em>c</em></p>",
    "~~d~~ `e*f*`": "<p><del>d</del> <code>e*f*</code></p>",
    "**a *b* c**": "<p><strong>a <em>b</em> c</strong></p>",
    "2*3*4, 2 * 3 * 4 and snake_case_name": "<p>2*3*4, 2 * 3 * 4 and snake_case_name</p>",
    "## Day\ntext\n\n---\n> quoted": "<h2>Day</h2><p>text</p><hr><blockquote><p>quoted</p></blockquote>",
    "- a\n  - b\n\n- c": "<ul><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ul>",
    "3. a\n7. b": '<ol><li value="3"><p>a</p></li><li value="7"><p>b</p></li></ol>',
    "````\n```\n<b>\n````\nafter": "<pre><code>```\n&lt;b&gt;</code></pre><p>after</p>",
    "```py\nstill *streaming*": "<pre><code>still *streaming*</code></pre>",
    "| a | b |\n|---|--:|\n| x \\| y | 1 |": (
        "<div><table><thead><tr><th>a</th><th>b</th></tr></thead>"
        "<tbody><tr><td>x | y</td><td>1</td></tr></tbody></table></div>"
    ),
    "See https://example.com/a_b_c.": '<p>See <a href="https://example.com/a_b_c">https://example.com/a_b_c</a>.</p>',
    "![map](https://example.com/m_(1).png)": '<p><a href="https://example.com/m_(1).png">map</a></p>',
    "[a](javascript:b) [c](data:d) [e](//f)": "<p>[a](javascript:b) [c](data:d) [e](//f)</p>",
    "a &amp; b &lt;i&gt;": "<p>a &amp; b &lt;i&gt;</p>",
}


def test_markdown_becomes_the_expected_nodes(page):
    def shape(text):
        return re.sub(
            r' (dir|class|tabindex|title|target|rel|data-format)="[^"]*"',
            "",
            page.evaluate(RENDER, text)["html"],
        )

    assert {text: shape(text) for text in CASES} == CASES


def test_words_that_the_ledger_escaped_come_back_as_written(page):
    for words in ["# *a* _b_ `c` [d](https://example.com) <e> | ~~f~~ &amp; \\", "1. g", "- h", "**i\\**"]:
        assert page.evaluate(RENDER, f"**{escape(words)}**")["text"] == words


def test_huge_or_deeply_nested_text_is_still_shown(page):
    for piece in ["> ", "- 1. ", "**a ", "[a](", "`` ` ", "_a ", "a\n\n", "|", " -"]:
        assert page.evaluate(RENDER, piece * 50_000 + "end")["text"].endswith("end")
