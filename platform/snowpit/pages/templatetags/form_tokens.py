"""Built in, as `csrf_token` is, whose place it takes in every form that is posted."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from snowpit.pages.sending_once import KEY_FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> str:
    return format_html(
        '{}<input type="hidden" name="{}" value="{}">',
        CsrfTokenNode().render(context),
        KEY_FIELD,
        secrets.token_urlsafe(24),
    )
