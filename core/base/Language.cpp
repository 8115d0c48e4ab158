#include "core/base/Language.h"

#include "core/base/Tr.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

namespace lockscope {
namespace {

thread_local int activeBlockerCount = 0;

class SuspendableTranslator : public QTranslator {
public:
    using QTranslator::QTranslator;

    QString translate(const char* context, const char* source, const char* disambiguation, int n) const override
    {
        return activeBlockerCount > 0 ? QString() : QTranslator::translate(context, source, disambiguation, n);
    }
};

bool installTranslation(const QString& name, const QString& directory)
{
    auto* translator = new SuspendableTranslator(QCoreApplication::instance());
    return translator->load(name, directory) && QCoreApplication::installTranslator(translator);
}

} // namespace

void setLanguage(const QLocale& locale)
{
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    const QString languageCode = QLocale::languageToCode(locale.language());
    const bool isTranslated = installTranslation("lockscope_" + languageCode, ":/translations");
    if (isTranslated)
        installTranslation("qtbase_" + languageCode, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    QLocale::setDefault(isTranslated || locale.language() == QLocale::English ? locale : QLocale(QLocale::English));
}

QString getLanguageCode()
{
    return Tr::tr("en");
}

TranslationBlocker::TranslationBlocker()
{
    ++activeBlockerCount;
}

TranslationBlocker::~TranslationBlocker()
{
    --activeBlockerCount;
}

} // namespace lockscope
