"""Files that look as if they hold passwords or keys, by their name or by how they begin."""

import re
from pathlib import Path, PurePath

BYTES_SEARCHED = 64 * 1024

_NAME = re.compile(
    r"""(?ix) \.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|ovpn|tfvars|tfstate)(?:\.|$)
    | ^(?:env(?:\.|$)|id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|tokens?\.(?:json|txt)$|wp-config)
    | (?<![a-z])(?:credentials?|secrets?|passwords?|passwd|htpasswd|netrc|pgpass|kubeconfig
        |service.?account|(?:api|access|private).?keys?|(?:recovery|backup).?codes)(?![a-z])"""
)
_CONTENT = re.compile(
    rb"""(?mx) -----BEGIN[A-Z\ ]{0,20}PRIVATE\ KEY
    | \b(?:AKIA[A-Z\d]{16}\b|(?:gh[pousr]_|github_pat_|gsk_|[sr]k_live_|xox[abp]-|sk-(?:proj|ant)-)[\w-]{20})
    | ://[^\s/:@]{1,64}:[^\s/@$<{]{4,128}@
    | (?i:password|passwd|secret|(?:secret|api|access|private)[_-]?key|(?:auth|access|refresh|api)[_-]?token)
        ["']?[\ \t]{0,9}[:=][\ \t]{0,9}(?:["'][^\s"'$<{]{8,200}["']
            |(?=[^\s\d]{0,99}\d)[\w+/=!@\#%-]{8,200}\r?$)"""
)


def holds_secrets(path: str, file: Path) -> bool:
    """`file` is where `path` leads, which a link may have given another name."""
    if _NAME.search(PurePath(path).name) or _NAME.search(file.name):
        return True
    with file.open("rb") as stream:
        return bool(_CONTENT.search(stream.read(BYTES_SEARCHED)))
