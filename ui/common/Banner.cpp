#include "ui/common/Banner.h"

#include "ui/common/Widgets.h"

#include <QBoxLayout>

#include <array>

namespace lockscope {

Banner::Banner(QWidget* parent)
    : QFrame(parent)
    , m_headlineLabel(createParagraphLabel({}, "strong"))
    , m_explanationLabel(createParagraphLabel())
    , m_rowLayout(new QHBoxLayout(this))
{
    auto* textLayout = new QVBoxLayout;
    textLayout->setSpacing(3);
    for (QLabel* label : {m_headlineLabel, m_explanationLabel})
        label->setMinimumWidth(1); // Prevents a long path from widening the window.
    textLayout->addWidget(m_headlineLabel);
    textLayout->addWidget(m_explanationLabel);
    m_rowLayout->setContentsMargins(12, 8, 12, 8);
    m_rowLayout->addLayout(textLayout, 1);
    hide();
}

void Banner::showMessage(Tone tone, const QString& headline, const QString& explanation)
{
    constexpr std::array roles{"banner-info", "banner-good", "banner-warning", "banner-danger"};
    setRole(this, roles.at(size_t(tone)));
    m_headlineLabel->setText(getToneSymbol(tone) + u' ' + headline);
    m_explanationLabel->setText(explanation);
    m_explanationLabel->setVisible(!explanation.isEmpty());
    show();
}

void Banner::addButton(QWidget* button)
{
    m_rowLayout->addWidget(button, 0, Qt::AlignVCenter);
}

QString Banner::getText() const
{
    return m_headlineLabel->text() + u'\n' + m_explanationLabel->text();
}

QString getToneSymbol(Banner::Tone tone)
{
    return QStringView(u"●✓▲■").at(qsizetype(tone));
}

} // namespace lockscope
