<?xml version="1.0" encoding="utf-8"?>
{# Each page names its own translations, so the sitemap need not repeat them. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ absolute("") }}</loc></url>
{% for other in site.languages %}
<url><loc>{{ absolute(other.code ~ "/") }}</loc></url>
{% endfor %}
{% set base = site.base_url %}
{% for versions in articles %}
{% for page in versions.values() %}
{% set changed = page.updated or page.date %}
<url><loc>{{ base + page.path }}</loc>{% if changed %}<lastmod>{{ changed }}</lastmod>{% endif %}</url>
{% endfor %}
{% endfor %}
{% for tag_page in tag_pages %}
<url><loc>{{ base + tag_page }}</loc></url>
{% endfor %}
</urlset>
