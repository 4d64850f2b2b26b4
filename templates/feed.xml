<?xml version="1.0" encoding="utf-8"?>
{# Dates stand at noon UTC, so that a reader's app shows the same day in nearly every time zone. #}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language.tag }}">
<id>{{ absolute(language.code ~ "/") }}</id>
<title type="text">{{ site.title }}</title>
{% if site.description %}
<subtitle type="text">{{ site.description }}</subtitle>
{% endif %}
<link rel="self" type="application/atom+xml" href="{{ absolute(path) }}"/>
<link rel="alternate" type="text/html" href="{{ absolute(language.code ~ '/') }}"/>
<updated>{{ updated }}T12:00:00Z</updated>
{% for name in site.authors or [site.title] %}
<author><name>{{ name }}</name></author>
{% endfor %}
{% for entry in entries %}
{% set page = entry.page %}
{% set address = absolute(page.path) %}
<entry>
<id>{{ address }}</id>
<title type="text">{{ page.title.plain }}</title>
<link rel="alternate" type="text/html" href="{{ address }}"/>
{% if page.date %}
<published>{{ page.date }}T12:00:00Z</published>
{% endif %}
<updated>{{ page.updated or page.date or updated }}T12:00:00Z</updated>
{% for name in page.authors %}
<author><name>{{ name }}</name></author>
{% endfor %}
{% for tag in page.tags %}
<category term="{{ tag }}"/>
{% endfor %}
{% if page.description.plain %}
<summary type="text">{{ page.description.plain }}</summary>
{% endif %}
</entry>
{% endfor %}
</feed>
