from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def provider_name() -> str:
    """Empty unless single sign-on is on."""
    return str(settings.OIDC_NAME) if settings.OIDC_ISSUER else ""


@register.simple_tag
def passwords_for_all() -> bool:
    return bool(settings.PASSWORDS_FOR_ALL)
