#include "ui/common/EventListDialog.h"

#include "core/base/Tr.h"
#include "ui/common/Widgets.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace lockscope {

EventListDialog::EventListDialog(const QString& title, const QString& placeholder, int columnCount, QWidget* parent)
    : QDialog(parent)
    , m_inputEdit(new QLineEdit)
    , m_eventTable(new ReadOnlyTable(columnCount, columnCount - 1))
    , m_detailLabel(createParagraphLabel())
    , m_noteLabel(createParagraphLabel({}, "muted"))
    , m_navigateButton(new QPushButton(Tr::tr("Go to that time")))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_inputEdit->setPlaceholderText(placeholder);
    m_inputEdit->setAccessibleName(placeholder);
    m_inputEdit->setClearButtonEnabled(true);
    m_eventTable->setAccessibleName(title);
    m_navigateButton->setObjectName("goButton");
    setRole(m_navigateButton, "primary");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_navigateButton, QDialogButtonBox::AcceptRole);
    auto* footerLayout = new QHBoxLayout;
    footerLayout->addWidget(m_noteLabel, 1);
    footerLayout->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_inputEdit);
    layout->addWidget(m_eventTable, 1);
    layout->addWidget(m_detailLabel);
    layout->addLayout(footerLayout);
    resize((QSize(78, 38) * fontInfo().pixelSize()).boundedTo(parent->window()->size()));

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &EventListDialog::navigateToCurrentRow);
    connect(m_eventTable, &QTreeWidget::itemDoubleClicked, this, &EventListDialog::navigateToCurrentRow);
    connect(m_eventTable, &QTreeWidget::currentItemChanged, this, &EventListDialog::onCurrentRowChanged);
    m_navigateButton->setDefault(true);
    m_navigateButton->setEnabled(false);
}

void EventListDialog::showRows(const QList<ReadOnlyTable::Row>& rows, const QString& note)
{
    m_eventTable->setRows(rows);
    m_noteLabel->setText(note);
    onCurrentRowChanged();
}

void EventListDialog::onCurrentRowChanged()
{
    const QTreeWidgetItem* item = m_eventTable->currentItem();
    m_detailLabel->setText(item ? item->text(m_eventTable->columnCount() - 1) : QString());
    m_detailLabel->setVisible(item != nullptr);
    m_navigateButton->setEnabled(item && canNavigateToRow(m_eventTable->currentIndex().row()));
}

void EventListDialog::navigateToCurrentRow()
{
    if (!m_navigateButton->isEnabled())
        return;
    navigateToRow(m_eventTable->currentIndex().row());
    accept();
}

} // namespace lockscope
