#pragma once

#include <QLocale>

namespace lockscope {

/// Sets the language of Tr::tr, Qt's dialogs and the default QLocale from `locale`. Falls back to English if there is
/// no translation.
void setLanguage(const QLocale& locale);

/// Returns the ISO 639 code of the language that Tr::tr currently uses.
QString getLanguageCode();

/// While an instance exists, Tr::tr returns English on the current thread. Used for JSON output, which must not depend
/// on the language.
class TranslationBlocker {
public:
    TranslationBlocker();
    ~TranslationBlocker();
    Q_DISABLE_COPY_MOVE(TranslationBlocker)
};

} // namespace lockscope
