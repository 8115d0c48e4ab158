#pragma once

#include <QLocale>
#include <QMap>
#include <QString>

namespace lockscope {

/// A string from a lesson or a format definition, with all its translations.
struct LocalizedText {
    QMap<QString, QString> translations; ///< Keyed by ISO 639 code, such as "en" or "ko".

    /// Wraps `text` that is already translated or is language-neutral.
    static LocalizedText fromString(const QString& text) { return {{{"en", text}}}; }

    bool isEmpty() const { return translations.isEmpty(); }
    /// Returns the translation for `language`, falling back to English and then to the first available one.
    QString getTranslation(const QString& language) const
    {
        return translations.value(language, translations.value("en", isEmpty() ? QString() : translations.first()));
    }
    /// Returns the translation for the default locale.
    QString toString() const { return getTranslation(QLocale::languageToCode(QLocale().language())); }
};

} // namespace lockscope
